package monorepo

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"willapply/internal/config"
	"willapply/internal/regexcache"
	"willapply/internal/source"
)

const (
	// fileCall matches a call of a function that reads files. Its second group is the first argument, if that is a
	// quoted template without nested quotes.
	fileCall = `\b(templatefile|file(?:set|exists|md5|sha\d+|base64(?:sha\d+)?)?)\s*\(\s*(?:"([^"\\\n]*)"\s*[,)])?`
	// externalChart matches the chart argument of a Helm release outside the module, whose existence a rule checks.
	externalChart = `\bchart"?\s*[=:]\s*"[^"]*\.\./`
	// moduleSource matches a constant source argument, whose "../" is not the path of a file.
	moduleSource = `\bsource"?\s*[=:]\s*"[^"$]*"`
)

// fileRead approximates the paths that one function call can read.
type fileRead struct {
	// suffix ends each such path. It is empty if the end of the path is computed.
	suffix string
	// isAnchored is set if the path starts in the directory of the module or of the root module.
	isAnchored bool
}

// fileReads are the calls in one or more modules.
type fileReads struct {
	calls map[fileRead]bool
	// mayLeaveModule is set if the code has a path to a parent directory, which may be part of any computed path.
	mayLeaveModule bool
}

// findFileReads scans the configuration and variable files in directory, and the templates that they name.
func findFileReads(directory string, entries []os.DirEntry) fileReads {
	reads := fileReads{calls: map[fileRead]bool{}}
	var queue []string
	for _, entry := range entries {
		if config.IsConfigFile(entry.Name()) || strings.Contains(entry.Name(), ".tfvars") {
			queue = append(queue, entry.Name())
		}
	}
	isQueued := map[string]bool{}
	for index := 0; index < len(queue); index++ {
		content, _ := source.ReadRegular(filepath.Join(directory, queue[index])) // an unreadable file has no calls
		code := regexcache.MustCompile(moduleSource).ReplaceAllString(string(content), "")
		reads.mayLeaveModule = reads.mayLeaveModule || regexcache.MustCompile(`\.\./|/\.\.|dirname\(`).MatchString(code)
		if regexcache.MustCompile(externalChart).MatchString(code) {
			reads.calls[fileRead{suffix: "Chart.yaml"}] = true
		}
		for _, call := range regexcache.MustCompile(fileCall).FindAllStringSubmatch(code, -1) {
			function := call[1]
			argument := strings.TrimPrefix(call[2], "${path.module}/")
			reads.calls[parseFileRead(function, argument)] = true
			if function == "templatefile" && !isQueued[argument] {
				isQueued[argument] = true
				queue = append(queue, argument)
			}
		}
	}
	return reads
}

// parseFileRead approximates a call of function. argument is "" if it is not a simple template.
func parseFileRead(function, argument string) fileRead {
	argument = strings.TrimPrefix(argument, "${path.root}/")
	isAbsolute := regexcache.MustCompile(`^(?:[/~]|\w:|[$%]\{)`).MatchString(argument)
	read := fileRead{isAnchored: argument != "" && !isAbsolute}
	if function != "fileset" {
		constantEnd := argument[strings.LastIndexByte(argument, '}')+1:]
		_, read.suffix = path.Split(constantEnd)
	}
	return read
}

// canRead reports whether a call can read changedPath. isInModule is set if changedPath is below a module directory.
func (r fileReads) canRead(changedPath string, isInModule bool) bool {
	for read := range r.calls {
		// Modules are tracked by their calls, so a computed path is assumed not to name a configuration file.
		hasName := strings.HasSuffix(changedPath, read.suffix) && (read.suffix != "" || !config.IsConfigFile(changedPath))
		if hasName && (isInModule || r.mayLeaveModule || !read.isAnchored) {
			return true
		}
	}
	return false
}
