package redact

import "strings"

// scanCommandWord handles the command line flags and SQL keywords that take a password but have no credential name.
func (s *scanner) scanCommandWord(word Span) {
	text := s.text[word.Start:word.End]
	switch text {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "sshpass", "login", "mongo", "mongosh":
		s.passwordFlag = "-p"
	case "echo", "printf":
		s.scanPipedPassword(word)
	case "ConvertTo-SecureString":
		s.scanFlagValue(word)
	case "vault":
		if s.hasPrefixAt(word.End, " login ") {
			s.scanAdjacentValue(Span{word.End + 1, word.End + len(" login")})
		}
	case "generic":
		s.isCreatingSecret = s.hasSuffixAt(word.Start, "secret ")
	case "--from-literal":
		value, _ := s.findValue(s.findFlagValue(word))
		key, _, found := strings.Cut(s.text[value.Start:value.End], "=")
		if found && s.isCreatingSecret {
			literal, _ := s.findValue(value.Start + len(key) + 1)
			s.addValue(literal.Start, literal.End)
		}
	case "sqlcmd":
		s.passwordFlag = "-P"
	case "ldapsearch", "ldapadd", "ldapmodify":
		s.passwordFlag = "-w"
	case "redis-cli":
		s.passwordFlag = "-a"
	case "IDENTIFIED", "identified":
		if s.hasPrefixAt(word.End, " BY ", " by ") {
			s.scanQuoted(word.End + len(" BY "))
		}
	case "-u", "--user", "--proxy-user":
		value, _ := s.findValue(s.findFlagValue(word))
		user, password, _ := strings.Cut(s.text[value.Start:value.End], ":")
		if !consistsOf(user, isDigit) { // not the UID:GID of docker run
			s.addValue(value.End-len(password), value.End)
		}
	case s.passwordFlag:
		s.scanFlagValue(word)
	default:
		isAttached := s.passwordFlag != "" && strings.HasPrefix(text, s.passwordFlag) && text != "-path"
		if isAttached {
			value := s.findUnquoted(word.Start + len(s.passwordFlag))
			s.addValue(value.Start, value.End)
		}
	}
}

// scanPipedPassword adds the argument of echo in `echo x | docker login --password-stdin` and `echo a:x | chpasswd`.
func (s *scanner) scanPipedPassword(echo Span) {
	pipe := s.findLineEnd(echo.End, "|;&")
	if s.peek(pipe) != '|' {
		return
	}
	consumer := s.text[pipe:s.findLineEnd(pipe+1, "|;&")]
	if strings.Contains(consumer, "passwd") || strings.Contains(consumer, "--password-stdin") {
		s.scanFlagValue(echo)
	}
}

// findFlagValue returns the offset of the argument after flag, in a command line or in a list of arguments.
func (s *scanner) findFlagValue(flag Span) int {
	offset := flag.End
	quoteLength := s.measureQuote(offset)
	switch {
	case quoteLength > 0 && s.peek(offset+quoteLength) == ',':
		return s.skipWhile(offset+quoteLength+1, isSpace)
	case s.peek(offset) == '=':
		return offset + 1
	}
	offset = s.skipWhile(offset, isBlank)
	if s.hasPrefixAt(offset, "\\\n") || s.peek(offset) == '\n' {
		// A continuation line, or the next item of a YAML list.
		offset = s.skipWhile(offset+1, isSpace)
		if s.hasPrefixAt(offset, "- ") {
			offset += len("- ")
		}
	}
	return offset
}

func (s *scanner) scanFlagValue(flag Span) {
	start := s.findFlagValue(flag)
	if start == flag.End && isQuote(s.peek(flag.Start-1)) {
		return // the quote closes the flag
	}
	value, isQuoted := s.findValue(start)
	text := s.text[value.Start:value.End]
	isProse := !isQuoted && (isKeyword(text) || isReference(text) || text == "flag" || text == "or" || text == "and")
	if !isProse && !strings.HasPrefix(text, "-") {
		s.addValue(value.Start, value.End)
	}
}
