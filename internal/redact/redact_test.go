package redact_test

import (
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"willapply/internal/redact"
)

// secretForms are texts in which § is the placeholder for a secret.
var secretForms = []struct{ name, text string }{
	{name: "HCL string", text: `password = "§"`},
	{name: "HCL escaped quote", text: `a { access_key = "x\"§" }`},
	{name: "HCL template", text: `token = "${var.a["b"]}${var.c}§"`},
	{name: "HCL call", text: `password = base64encode("§")`},
	{name: "HCL conditional", text: `password = var.a != "" ? var.a : "§"`},
	{name: "HCL lookup default", text: `password = lookup(var.a, "b", "§")`},
	{name: "HCL list", text: "api_keys = [\n  \"a\",\n  \"§\",\n]"},
	{name: "HCL map", text: `passwords = { admin = "§" }`},
	{name: "HCL heredoc", text: "private_key = <<-EOT\n  first\n  §\n  EOT\n"},
	{name: "HCL variable default", text: "variable \"db_password\" {\n  type = string\n  default = \"§\"\n}"},
	{name: "HCL optional default", text: `object({ password = optional(string, "§") })`},
	{name: "Helm set", text: "set {\n  name = \"auth.rootPassword\"\n  value = \"§\"\n}"},
	{name: "Helm set, value first", text: "set {\n  value = \"§\"\n  name = \"${local.a}.password\"\n}"},
	{name: "plan diff", text: `~ password = "old" -> "§"`},
	{name: "engine value note", text: `var.db_password is "§"`},
	{name: "JSON", text: `{"client_secret":"§"}`},
	{name: "JSON in JSON", text: `"{\"access_token\": \"a\\\"§\"}"`},
	{name: "JSON escaped twice", text: `{\\\"password\\\":\\\"§\\\"}`},
	{name: "JSON pair", text: `{"name":"DB_PASSWORD","value":"§"}`},
	{name: "JSON pair, value first", text: `[{"name":"A","value":"b"},{"value":"§","name":"API_TOKEN"}]`},
	{name: "JSON truncated", text: `{"password":"§`},
	{name: "JSON wrapped", text: "{\"password\":\"abc\n§\"}"},
	{name: "Docker config", text: `{"auths":{"r":{"auth":"§"}}}`},
	{name: "Python dict", text: `{'password': '§'}`},
	{name: "Python bytes", text: `password=b'§'`},
	{name: "Ruby hash", text: `{"password"=>"§"}`},
	{name: "YAML plain", text: "auth:\n  clientSecret: §\n"},
	{name: "YAML with blanks", text: "auth:\n  password: correct horse §\n"},
	{name: "YAML doubled quote", text: `password: 'a''§'`},
	{name: "YAML literal block", text: "a:\n  privateKey: |\n    first\n\n    §\n  b: c"},
	{name: "YAML folded block, escaped", text: `"a:\n  token: >-\n    §\n  b: c"`},
	{name: "YAML next line", text: "password:\n  §\n"},
	{name: "YAML list", text: "passwords:\n- §\n"},
	{name: "YAML flow", text: "db: {password: §, user: a}"},
	{name: "YAML flow list", text: "apiKeys: [§, b]"},
	{name: "YAML escaped line", text: `"user: a\npassword: §\n"`},
	{name: "Kubernetes env", text: "env:\n- name: DB_PASSWORD\n  value: §\n"},
	{name: "Kubernetes env, value first", text: "env:\n- name: A\n  valueFrom: b\n- value: §\n  name: DB_PASSWORD\n"},
	{name: "Kubernetes Secret", text: "kind: Secret\ndata:\n  anything: §\n"},
	{name: "Kubernetes Secret, sorted keys", text: `{"data":{"anything":"§"},"kind":"Secret"}`},
	{name: "Kubernetes field error", text: `data[password]: Invalid value: "§": too short`},
	{name: "kubeconfig key", text: "    client-key-data: §"},
	{name: "kubeconfig token", text: "  user:\n    token: §"},
	{name: "XML", text: `<SecretAccessKey>§</SecretAccessKey>`},
	{name: "XML with namespace", text: `<a:Password Type="b">§</a:Password>`},
	{name: "XML CDATA", text: `<password><![CDATA[§]]></password>`},
	{name: "XML attributes", text: `<add key="Password" value="§"/>`},
	{name: "XML pair", text: `<Name>DB_PASSWORD</Name><Value>§</Value>`},
	{name: "XML in JSON", text: `\u003cSessionToken\u003e§\u003c/SessionToken\u003e`},
	{name: "header", text: `X-Amz-Security-Token: §`},
	{name: "header in a command", text: `curl -H 'X-Api-Key: §' host`},
	{name: "Authorization token", text: `Authorization: token §`},
	{name: "Authorization without scheme", text: `Authorization: §`},
	{name: "Bearer", text: `sent Bearer §`},
	{name: "cookie", text: `Cookie: a=b; session=§`},
	{name: "Go header map", text: `map[Authorization:[Bearer §] X-Api-Key:[§]]`},
	{name: "Go map", text: `map[password:§ user:a]`},
	{name: "Go pair", text: `map[name:DB_PASSWORD value:§]`},
	{name: "Go struct", text: `&{User:a Password:§}`},
	{name: "Go syntax", text: `Config{Token:"§", ApiKeys:[]string{"§"}}`},
	{name: "cty change", text: `.password: was cty.StringVal("§"), but now cty.StringVal("§")`},
	{name: "cty object", text: `map[string]cty.Value{"password":cty.StringVal("§")}`},
	{name: "flag", text: `az login --password "§"`},
	{name: "flag with equals", text: `--client-secret=§`},
	{name: "flag in a list", text: `["--token", "§"]`},
	{name: "flag in a YAML list", text: "- --token\n- §"},
	{name: "short flag", text: `docker login -u a -p § registry`},
	{name: "attached short flag", text: `mysql -uroot -p§ db`},
	{name: "curl user", text: `curl -u admin:§ https://host.invalid`},
	{name: "engine variable", text: `-var 'db_password=§'`},
	{name: "Helm flag", text: `--set a=b,auth.password=§,c=d`},
	{name: "environment", text: `export PGPASSWORD=§`},
	{name: "environment with punctuation", text: `TF_VAR_api_key=a,b;c&§`},
	{name: "INI", text: `aws_secret_access_key = §`},
	{name: "netrc", text: `machine a login b password §`},
	{name: "SQL password", text: `CREATE USER a WITH PASSWORD '§'`},
	{name: "SQL identified by", text: `CREATE USER a IDENTIFIED BY '§'`},
	{name: "URL password", text: `postgres://app:§@db/x`},
	{name: "URL password with @", text: `postgres://app:ab@§@db/x`},
	{name: "URL password with slash", text: `postgres://app:ab/§@db/x`},
	{name: "URL without user", text: `redis://:§@cache:6379`},
	{name: "URL token", text: `git::https://§@host.invalid/a.git`},
	{name: "MySQL DSN", text: `dial app:§@tcp(db:3306)/x failed`},
	{name: "Oracle DSN", text: `jdbc:oracle:thin:app/§@db:1521/x`},
	{name: "connection string", text: `Server=a;Password=b §;User Id=c`},
	{name: "storage connection string", text: `AccountName=a;AccountKey=§==;EndpointSuffix=b`},
	{name: "query parameter", text: `https://a/b?ref=c&access_token=§&d=e`},
	{name: "encoded query parameter", text: `a%3Db%26password%3D§`},
	{name: "SAS signature", text: `?sv=2020&sig=§%3D`},
	{name: "presigned URL", text: `?X-Amz-Signature=§`},
	{name: "webhook", text: "https://hooks.slack" + ".com/services/T0/B0/§"},
	{name: "private key", text: "-----BEGIN RSA PRIVATE" + " KEY-----\n§\n-----END RSA PRIVATE KEY-----"},
	{name: "truncated private key", text: `"-----BEGIN PRIVATE` + ` KEY-----\n§..." is invalid`},
	{name: "GitHub token", text: "ghp" + "_§"},
	{name: "GitLab token", text: "glpat" + "-§"},
	{name: "Vault token", text: "hvs" + ".§"},
	{name: "Google access token", text: "ya29" + ".§"},
	{name: "Alibaba key", text: "LTAI" + "§"},
	{name: "Entra secret", text: "abc8Q" + "~§§"},
	{name: "JWT", text: "eyJ" + "§.§.§"},
	{name: "encoded quotes", text: `{\u0022password\u0022:\u0022§\u0022} {&quot;token&quot;:&quot;§&quot;}`},
	{name: "URL-encoded JSON", text: `%7B%22password%22%3A%22§%22%7D`},
	{name: "TOML multi-line string", text: "password = \"\"\"\n§\"\"\""},
	{name: "YAML tag", text: `a = "password: !!str §"`},
	{name: "Java properties XML", text: `<entry key="db.password">§</entry>`},
	{name: "tftypes dump", text: `AttributeName("password"): tftypes.String<"§">`},
	{name: "spew dump", text: `Password: (string) (len=20) "§"`},
	{name: "wrapped after the name", text: "failed with password:\n§ and Bearer\n§"},
	{name: "piped password", text: `echo "§" | docker login -u a --password-stdin`},
	{name: "kubectl literal", text: `kubectl create secret generic a --from-literal=b=§`},
	{name: "PowerShell", text: `ConvertTo-SecureString "§" -AsPlainText`},
	{name: "module SSH key", text: `git::ssh://git@host.invalid/a.git?sshkey=§`},
	{name: "generated key", text: `"primaryKey": "§ABCDEF"`},
	{name: "prose", text: `invalid API key provided: §`},
	{name: "validation error", text: `expected length of password to be in the range (8 - 10), got §`},
	{name: "Bash string", text: `export TOKEN=$'§'`},
	{name: "LDAP flag", text: `ldapsearch -D a -w §`},
	{name: "binary key", text: "key §§=="},
}

func TestStringRedactsSecrets(t *testing.T) {
	const secret = "Planted7Value9x2Qw4Z"
	for _, test := range secretForms {
		t.Run(test.name, func(t *testing.T) {
			text := strings.ReplaceAll(test.text, "§", secret)
			actual := redact.String(text)
			if strings.Contains(actual, secret[:7]) || strings.Contains(actual, secret[13:]) {
				t.Errorf("String(%q) = %q", text, actual)
			}
			if repeated := redact.String(actual); repeated != actual {
				t.Errorf("a second pass changes %q to %q", actual, repeated)
			}
		})
	}
}

func TestStringKeepsSurroundingText(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte("export DB_PASSWORD=abc"))
	tests := []struct{ text, expected string }{
		{text: `{"DB_PASSWORD": "x", "user": "y"}`, expected: `{"DB_PASSWORD": "(sensitive)", "user": "y"}`},
		{text: `token = "x${var.y}"`, expected: `token = "(sensitive)${var.y}"`},
		{text: `"https://me:x@y@example.com/a"`, expected: `"https://me:(sensitive)@example.com/a"`},
		{text: `map[user:a password:b]`, expected: `map[user:a password:(sensitive)]`},
		{text: `?token=a&ref=b`, expected: `?token=(sensitive)&ref=b`},
		{text: `"{\"token\":\"a\",\"b\":1}"`, expected: `"{\"token\":\"(sensitive)\",\"b\":1}"`},
		{text: "password: swordfish\nuser: a", expected: "password: (sensitive)\nuser: a"},
		{text: "token: |\n  a\nuser: b", expected: "token: |\n  (sensitive)\nuser: b"},
		{text: `secret = { name = "a", b = "c" }`, expected: `secret = { name = "a", b = "(sensitive)" }`},
		{text: `user_data = "` + encoded + `"`, expected: `user_data = "(sensitive)"`},
	}
	for _, test := range tests {
		actual := redact.String(test.text)
		if actual != test.expected {
			t.Errorf("String(%q) = %q, expected %q", test.text, actual, test.expected)
		}
	}
}

func TestStringKeepsOrdinaryText(t *testing.T) {
	for _, text := range []string{
		`secret_id = "db"`, `token_ttl = "1h"`, `kms_key_name = "a"`, `password_length = 16`,
		`http_tokens = "required"`, `authorization = "AWS_IAM"`, `manage_master_user_password = true`,
		`password = var.x`, `password = random_password.db2.result`, `token = "${var.y}"`, `password = ""`,
		`password = local.users["admin"].password`, `private_key = file("key.pem")`, `password = string`,
		`password = lookup(var.a, "b", null)`, `key = var.token == "x"`, `password = (sensitive value)`,
		`{ password = var.a, user = "b" }`, `secret = "projects/a/secrets/b"`, `existingSecret: db`,
		`resource "random_password" "password" {`, `data "aws_secretsmanager_secret" "db2024Main" {`,
		"variable \"token\" {\n  description = \"A token\"\n}", `["token=", var.a, "b"]`,
		"invalid token: expired", "token: unauthorized", "oauth2: cannot fetch token: 400 Bad Request",
		"getting credentials: exec: not found", "failed to refresh token: AccessDenied",
		`secrets "db" already exists`, "password: must be at least 8 characters",
		`cannot fetch token: Post "https://example.com/token": EOF`, "random_password.password: Creating...",
		"arn:aws:secretsmanager:us-east-1:111122223333:secret:db-AbC123", "use the --token flag",
		"serviceAccount:ci@demo.iam.gserviceaccount.com", "nginx:1.27@sha256:0123", "docker run -u 1000:1000",
		"https://example.com:443/a@b", "ssh://git@example.com:22/a.git", "PASSWORD=$DB_PASSWORD",
		"projects/p1/locations/europe-west1/keyRings/Ring/cryptoKeys/k", "Basic LoadBalancer", "Bearer token",
		"Microsoft.Network/virtualNetworks/subnets/join/action", "ASIA-SOUTHEAST1-DOCKER-REPOSITORY",
		`[{"name":"TOKEN","valueFrom":"a"},{"name":"REGION","value":"b"}]`, "kind: ConfigMap\ndata:\n  a: b\n",
		"- name: TOKEN\n  valueFrom:\n    secretKeyRef:\n      name: a\n      key: token\n- value: b\n  name: C",
		"secret:\n  secretName: db\n", "invalid credentials: AADSTS53003", "Unknown token: 3:11", `secrets = "20"`,
		"key = var.a ? var.private_key : tls_private_key.a[0].private_key_pem",
	} {
		actual := redact.String(text)
		if actual != text {
			t.Errorf("String(%q) = %q", text, actual)
		}
	}
}

func TestIsSensitiveName(t *testing.T) {
	sensitiveNames := strings.Fields(`password db_password PGPASSWORD clientSecret X-Api-Key APIKey passphrase conn_str
		connection_string private_key_pem client-key-data password_wo secret_string TF_VAR_token DB_PASS password2
		credentials auth.rootPassword secret_key_base private_key_base64`)
	ordinaryNames := strings.Fields(`secret_id token_ttl kms_key_name password_length http_tokens key public_key bypass
		secret_name password_wo_version next_token imagePullSecrets create_secret user_data ssh_key value`)
	for _, name := range sensitiveNames {
		if !redact.IsSensitiveName(name) {
			t.Errorf("IsSensitiveName(%q) = false", name)
		}
	}
	for _, name := range ordinaryNames {
		if redact.IsSensitiveName(name) {
			t.Errorf("IsSensitiveName(%q) = true", name)
		}
	}
}

// A quadratic scan of 256 KiB takes more than 10 seconds.
func TestStringTakesLinearTime(t *testing.T) {
	for _, unit := range []string{
		"password=", "password = [", `token:"${`, "a://", "@a:1", "token: |\n ", "<token>", "token = <<A\n", `\`, "-",
		"-----BEGIN ", "data: ", "a~", "token=a)", "{value=[", " ", "a;b ", "token:\n",
	} {
		text := "token=" + strings.Repeat(unit, 1<<18/len(unit))
		start := time.Now()
		redact.String(text)
		if elapsed := time.Since(start); elapsed > 10*time.Second {
			t.Errorf("256 KiB of %q took %v", unit, elapsed)
		}
	}
}

func FuzzFindSecrets(f *testing.F) {
	for _, form := range secretForms {
		f.Add(strings.ReplaceAll(form.text, "§", "Abc12345"))
	}
	f.Fuzz(assertValidSpans)
}

func TestFindSecretsAcceptsTruncatedText(t *testing.T) {
	for _, form := range secretForms {
		text := strings.ReplaceAll(form.text, "§", "Abc12345")
		for offset := range len(text) {
			assertValidSpans(t, text[:offset])
			assertValidSpans(t, text[offset:])
		}
	}
}

func assertValidSpans(t *testing.T, text string) {
	previousEnd := -1
	for _, span := range redact.FindSecrets(text) {
		if span.Start <= previousEnd || span.End <= span.Start || span.End > len(text) {
			t.Fatalf("invalid span %v in %q", span, text)
		}
		previousEnd = span.End
	}
}
