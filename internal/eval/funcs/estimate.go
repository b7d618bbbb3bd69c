package funcs

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/limit"
	"willapply/internal/regexcache"
)

// CheckEstimatedSize returns "" unless calling the function name with args would allocate far more than the limits
// allow. It covers only the functions whose result can be much larger than their arguments. The results of other
// functions are measured after the call.
func CheckEstimatedSize(name string, args []cty.Value, sizes *limit.SizeCache) limit.ExceededError {
	c := callArgs{args, sizes}
	var size float64
	switch name {
	case "setproduct":
		size = c.estimateSetProduct()
	case "indent":
		size = c.getNumber(0) * float64(strings.Count(c.getString(1), "\n")+1)
	case "join":
		for i := 1; i < len(args); i++ {
			size += c.getLength(i) * float64(len(c.getString(0)))
		}
	case "split":
		size = float64(strings.Count(c.getString(1), c.getString(0))) * listElementBytes
	case "regexall":
		groupCount := strings.Count(c.getString(0), "(")
		size = estimateMatches(c.getString(0), c.getString(1), listElementBytes*float64(1+groupCount))
	case "replace":
		size = c.estimateReplace()
	case "parseint":
		if len(c.getString(0)) > limit.MaxDigits {
			return limit.ErrDigits
		}
	case "format", "formatlist":
		return c.checkFormatSize(name == "formatlist")
	}
	return checkSize(size)
}

// listElementBytes is the memory that cty uses per element while it builds a list.
const listElementBytes = 4 * limit.ElementSize

func checkSize(size float64) limit.ExceededError {
	if size > limit.MaxValueSize {
		return limit.ErrValueSize
	}
	return ""
}

// callArgs reads unvalidated arguments. An argument that is missing, unknown or of the wrong type counts as empty.
type callArgs struct {
	args  []cty.Value
	sizes *limit.SizeCache
}

func (c callArgs) getKnownValue(i int) (cty.Value, bool) {
	if i < 0 || i >= len(c.args) {
		return cty.NilVal, false
	}
	value, _ := c.args[i].Unmark()
	return value, value.IsKnown() && !value.IsNull()
}

func (c callArgs) getString(i int) string {
	if value, ok := c.getKnownValue(i); ok && value.Type() == cty.String {
		return value.AsString()
	}
	return ""
}

func (c callArgs) getNumber(i int) (number float64) {
	if value, ok := c.getKnownValue(i); ok && !limit.MakesLongNumber(value, cty.Number) {
		if value, err := convert.Convert(value, cty.Number); err == nil {
			number, _ = value.AsBigFloat().Float64()
		}
	}
	return number
}

func (c callArgs) getLength(i int) float64 {
	if value, ok := c.getKnownValue(i); ok && value.CanIterateElements() {
		return float64(value.LengthInt())
	}
	return 0
}

func (c callArgs) estimateSetProduct() float64 {
	size := float64(listElementBytes * (len(c.args) + 1))
	for i := range c.args {
		size *= c.getLength(i)
	}
	return size
}

func (c callArgs) estimateReplace() float64 {
	input := c.getString(0)
	search := c.getString(1)
	replacement := c.getString(2)
	if len(search) < 2 || search[0] != '/' || search[len(search)-1] != '/' {
		return float64(strings.Count(input, search)) * float64(len(replacement))
	}
	// Each $ may expand to a capture group, whose matches total at most the length of input.
	captureSize := float64(strings.Count(replacement, "$")) * float64(len(input))
	return estimateMatches(search[1:len(search)-1], input, float64(len(replacement))) + captureSize
}

// estimateMatches returns bytesPerMatch times the number of matches of pattern in input. It returns 0 without
// searching if the product cannot exceed the limit.
func estimateMatches(pattern, input string, bytesPerMatch float64) float64 {
	if checkSize(float64(len(input)+1)*bytesPerMatch) == "" {
		return 0
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return 0
	}
	const maxMatches = 2 << 20 // bounds the memory of the search
	matchCount := len(compiled.FindAllStringIndex(input, min(int(limit.MaxValueSize/bytesPerMatch)+1, maxMatches)))
	if matchCount == maxMatches {
		matchCount = len(input)
	}
	return float64(matchCount) * bytesPerMatch
}

// formatVerbPattern matches a verb of format. The argument index may precede or follow the width and precision.
const formatVerbPattern = `%[-+# 0]*(?:\[(\d+)\])?(\d*)(?:\.(\d*))?(?:\[(\d+)\])?(.)`

// checkFormatSize checks a call to format, or to formatlist if isList is true.
func (c callArgs) checkFormatSize(isList bool) limit.ExceededError {
	resultCount := 1.0
	for i := 1; i < len(c.args) && isList; i++ {
		resultCount = max(resultCount, c.getLength(i))
	}
	size := resultCount * float64(len(c.getString(0)))
	argIndex := 1
	for _, verb := range regexcache.MustCompile(formatVerbPattern).FindAllStringSubmatch(c.getString(0), -1) {
		index := verb[1] + verb[4]
		width := verb[2]
		precision := verb[3]
		mode := verb[5]
		if mode == "%" {
			continue
		}
		if index != "" {
			argIndex, _ = strconv.Atoi(index) // format rejects an invalid index
		}
		for _, digits := range []string{width, precision} {
			padding, _ := strconv.ParseFloat(digits, 64) // an omitted number is 0
			size += resultCount * padding
		}
		value, ok := c.getKnownValue(argIndex)
		switch {
		case !ok:
		case limit.MakesLongNumber(value, cty.Number) && !strings.Contains("sqv", mode):
			return limit.ErrDigits
		case isList && c.getLength(argIndex) > 0:
			size += float64(c.sizes.ComputeSize(value).TotalBytes())
		default:
			size += resultCount * float64(c.sizes.ComputeSize(value).TotalBytes())
		}
		argIndex++
	}
	return checkSize(size)
}
