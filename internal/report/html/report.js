"use strict";
const findings = [...document.querySelectorAll(".finding")];
const filter = document.getElementById("filter");
const queryInput = document.getElementById("query");
const collapseButton = document.getElementById("collapse");
let searchTexts;

function applyFilter() {
  searchTexts ??= findings.map((finding) => finding.textContent.toLowerCase());
  const terms = queryInput.value.toLowerCase().split(/\s+/);
  const severity = filter.querySelector(":checked").value;
  findings.forEach((finding, index) => {
    const hasTerms = terms.every((term) => searchTexts[index].includes(term));
    finding.hidden = !finding.classList.contains(severity) || !hasTerms;
  });
  const visibleCount = findings.filter((finding) => !finding.hidden).length;
  const status = visibleCount < findings.length ? `${visibleCount} of ${findings.length} shown.` : "";
  document.getElementById("matches").textContent = status;
}

// Shows the finding that a URL fragment identifies, even if it is collapsed or filtered out.
function showFinding(hash) {
  const finding = findings.find((finding) => "#" + finding.id === hash);
  if (finding) {
    finding.hidden = false;
    finding.open = true;
  }
}

if (filter) {
  filter.hidden = false;
  filter.addEventListener("input", applyFilter);
  collapseButton.addEventListener("click", () => {
    const shouldExpand = collapseButton.textContent !== "Collapse all";
    findings.forEach((finding) => (finding.open = shouldExpand));
    collapseButton.textContent = shouldExpand ? "Collapse all" : "Expand all";
  });
  addEventListener("click", (event) => showFinding(event.target.hash));
  showFinding(location.hash);
}
