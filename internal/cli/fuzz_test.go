package cli_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

var (
	// tokenPattern matches a string literal, reference, identifier or number.
	// Replacing one match with another often keeps the syntax valid.
	tokenPattern   = regexp.MustCompile(`"[^"\n$]*"|[\w-]+(\.[\w-]+)*`)
	commentPattern = regexp.MustCompile(`(?m) *#.*$`)

	edgeCaseValues = []string{
		"null", `""`, "[]", "{}", "-1", "0.5", "1e30", "true", "[null]", "[[]]", "{ a = null }", `"é\n"`, `"/"`,
		`"::/0"`, "timestamp()", `sensitive("a")`, "sensitive(null)", "sensitive([1])", "sensitive({ a = 1 })",
		"toset([uuid()])", `tomap({ a = uuid() })`, "tolist(null)", "var.absent", "each.value", "self", "1 / 0",
	}
	fuzzCommands = []string{"check", "check --format html", "check --format sarif", "check --sweep", "fix --diff"}
)

func chooseElement[T any](random *rand.Rand, elements []T) T {
	return elements[random.IntN(len(elements))]
}

// mutateContent deletes or duplicates one line of content, or replaces one token or argument value.
func mutateContent(content string, random *rand.Rand) string {
	tokenRanges := tokenPattern.FindAllStringIndex(content, -1)
	if len(tokenRanges) == 0 {
		return content
	}
	target := chooseElement(random, tokenRanges)
	replacement := chooseElement(random, tokenRanges)
	lines := strings.SplitAfter(content, "\n")
	lineIndex := random.IntN(len(lines))
	name, value, isArgument := strings.Cut(strings.TrimSuffix(lines[lineIndex], "\n"), " = ")
	hasBalancedBraces := strings.Count(lines[lineIndex], "{") == strings.Count(value, "}")
	edgeCaseValue := chooseElement(random, edgeCaseValues)

	mutationKind := random.IntN(8)
	switch {
	case mutationKind == 0:
		lines = slices.Delete(lines, lineIndex, lineIndex+1)
	case mutationKind == 1:
		lines = slices.Insert(lines, lineIndex, chooseElement(random, lines))
	case mutationKind == 2:
		return content[:target[0]] + content[replacement[0]:replacement[1]] + content[target[1]:]
	case mutationKind == 3 || !isArgument || !hasBalancedBraces:
		return content[:target[0]] + edgeCaseValue + content[target[1]:]
	case mutationKind == 4:
		lines[lineIndex] = fmt.Sprintf("%s = sensitive(%s)\n", name, value)
	default:
		lines[lineIndex] = name + " = " + edgeCaseValue + "\n"
	}
	return strings.Join(lines, "")
}

// FuzzMutatedRoots asserts that no command panics on a mutated scenario or rule example.
func FuzzMutatedRoots(f *testing.F) {
	scenarioPaths, _ := filepath.Glob("testdata/scenarios/*.txtar")
	examplePaths, _ := filepath.Glob("../rules/*/examples/*")
	var roots []map[string]string
	for _, path := range slices.Concat(scenarioPaths, examplePaths) {
		// An example parses as an archive that consists of a comment.
		comment, files := readArchive(f, path)
		if _, hasMainFile := files["main.tf"]; !hasMainFile {
			files["main.tf"] = comment
		}
		roots = append(roots, files)
	}
	for seed := range 50 {
		f.Add(fmt.Sprint("seed ", seed))
	}
	f.Fuzz(func(t *testing.T, seed string) {
		random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(seed))))
		files := maps.Clone(chooseElement(random, roots))
		fileNames := slices.Sorted(maps.Keys(files))
		for range 1 + random.IntN(3) {
			name := chooseElement(random, fileNames)
			files[name] = mutateContent(commentPattern.ReplaceAllString(files[name], ""), random)
		}
		command := chooseElement(random, fuzzCommands)
		t.Log(command, files)
		args := append(strings.Fields(command), testutil.WriteTempFiles(t, files), "--engine", string(testutil.Terraform))
		output, _ := runWillapply(t, args...)
		for _, panicMarker := range []string{"runtime error", "failed to evaluate", "goroutine "} {
			if strings.Contains(output, panicMarker) {
				t.Fatalf("output contains %q:\n%s", panicMarker, output)
			}
		}
	})
}
