//! A secret that stands anywhere but in a key's comment is in no output.

use fastrand::Rng;
use keyfit::inspect;

use super::{assert_none, inspect_file, shown, vm};
use crate::support::keys::{self, Key, wrap};

const SECRET: &str = "Tr0ub4dor";

/// Texts with a `{key}` and a `{secret}`, and the name that each would have as a file.
const FORMS: &[(&str, &str)] = &[
    ("a.sh", r#"terraform apply -var="key={key}" -var="admin_password={secret}""#),
    ("a.sh", r#"terraform apply -var 'password={secret}' -var 'key={key}' -var 'token={secret}'"#),
    ("a.sh", "TF_VAR_key='{key}' TF_VAR_password={secret} terraform plan"),
    ("a.sh", "az vm create -n a --admin-password {secret} --ssh-key-values {key} --secrets {secret}"),
    ("a.sh", "az vm create -n a --ssh-key-values \"{key}\" --admin-password {secret}"),
    ("a.sh", "az vm create -n a --ssh-key-values \\\n  {key} --admin-password {secret}"),
    ("a.sh", "az deployment group create -f a.json -p key={key} adminPassword={secret}"),
    (
        "a.sh",
        "az deployment group create -f a.json -p '{\"key\":{\"value\":\"{key}\"},\"p\":{\"value\":\"{secret}\"}}'",
    ),
    ("a.sh", "echo {key} >> keys && echo ops:{secret} | chpasswd"),
    ("a.sh", "echo \"{key}\" >> keys; sshpass -p {secret} ssh host"),
    ("a.sh", "echo \"\n{key}\" >> keys; sshpass -p {secret} ssh \"host\""),
    ("a.sh", "curl -d 'key={key}&token={secret}' https://example.invalid"),
    ("a.ps1", "Add-AzVMSshPublicKey -VM $vm -KeyData '{key}' -Path x; $password = '{secret}'"),
    ("a.ps1", "$p = @{ key = \"{key}\"; password = \"{secret}\" }"),
    (".env", "KEY={key} PASSWORD={secret}"),
    (".env", "PASSWORD={secret}\nKEY=\"{key}\" # {secret}\nTOKEN={secret}"),
    ("a.tfvars", "password = \"{secret}\"\nkey = \"{key}\" # {secret}\n"),
    ("a.tfvars", "admin = { key = \"{key}\", password = \"{secret}\" }\n"),
    ("a.tf", "locals {\n  a = \"echo {key} >> f && echo ops:{secret} | chpasswd\"\n}\n"),
    ("a.tf", "locals {\n  a = \"#cloud-config\\nkeys:\\n  - {key}\\npassword: {secret}\"\n}\n"),
    ("a.tf", "locals {\n  a = <<EOT\necho {key} >> f && echo ops:{secret} | chpasswd\nEOT\n}\n"),
    ("a.tf", "locals {\n  a = \"{key}\\n{secret}\"\n}\n"),
    ("a.bicep", "var a = 'echo {key} >> f && echo ops:{secret} | chpasswd'\n"),
    ("a.bicep", "var a = { key: '{key}', password: '{secret}' }\n"),
    ("a.json", r#"{"before":"{secret}","key":"{key}","after":"{secret}"}"#),
    ("a.json", r#"{"resources":[],"variables":{"a":"[concat('{key}', ' ', '{secret}')]"}}"#),
    (
        "plan.json",
        r#"{"format_version":"1.2","resource_changes":[{"address":"null_resource.a","type":"null_resource","change":{"after":{"script":"echo {key} >> f && echo ops:{secret} | chpasswd"}}}]}"#,
    ),
    (
        "plan.txt",
        "  + resource \"null_resource\" \"a\" {\n      + script = \"echo {key} >> f && echo {secret}\"\n    }",
    ),
    ("a.yml", "admin: {key: {key}, password: {secret}}"),
    ("a.yml", "admin: [{key}, {secret}]"),
    ("a.yml", "admin: {\n  key: {key}, password: {secret} }"),
    ("a.yml", "keys:\n  - {key} # {secret}\npassword: {secret}"),
    ("a.yml", "runcmd:\n  - echo {key} >> f && echo ops:{secret} | chpasswd"),
    ("a.csv", "name,key,password\nops,{key},{secret}"),
    ("a.csv", "key,password\n{key},{secret}"),
    ("a.csv", "key;password\n{key};{secret}"),
    ("a.csv", "\"{key}\",\"{secret}\""),
    ("a.tsv", "{key}\t{secret}"),
    ("a.md", "| ops | {key} | {secret} |"),
    ("a.md", "Use `{key}` with `{secret}`."),
    ("a.xml", "<admin><key>{key}</key><password>{secret}</password></admin>"),
    ("a.xml", "<admin key=\"{key}\" password=\"{secret}\"/>"),
    ("a.xml", "<key>\n  {key}</key><password>{secret}</password>"),
    ("a.log", r#"DEBUG body="{\"keyData\":\"{key}\",\"adminPassword\":\"{secret}\"}""#),
    ("a.log", r#"DEBUG {"m":"{\"b\":\"{\\\"keyData\\\":\\\"{key}\\\",\\\"adminPassword\\\":\\\"{secret}\\\"}\"}"}"#),
    ("a.log", "INFO {&quot;key&quot;:&quot;{key}&quot;,&quot;password&quot;:&quot;{secret}&quot;}"),
    ("a.log", "INFO key={key} password={secret}"),
    ("a.log", "key: {key} password: {secret}"),
    ("a.sql", "INSERT INTO admins VALUES ('{key}', '{secret}');"),
    ("a.txt", "my key is {key} and my password is {secret}"),
    ("authorized_keys", "command=\"login {secret}\",environment=\"A={secret}\" {key}"),
    ("authorized_keys", "# {secret}\n{key}\n{secret}"),
];

/// The key as it may have been written: sound, without a comment, or in need of repair.
fn spellings(key: &Key) -> [String; 6] {
    let cut = format!("{} {}", key.label, &key.data[..50]);
    let named = format!("{} laptop", key.bare());
    [key.line(), key.bare(), named, key.with_data(&wrap(&key.data, 30, " ")), key.line().replacen(' ', "", 1), cut]
}

/// A JSON string.
fn quote(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

fn leaks(name: &str, text: &str) -> bool {
    [inspect(text), inspect_file(name, text)].iter().any(|report| shown(report).contains(SECRET))
}

#[test]
fn a_secret_beside_a_key_is_never_shown() {
    let rng = &mut Rng::with_seed(1);
    let mut failures = Vec::new();
    for spelling in [keys::ed25519(rng), keys::rsa(rng, 3072)].iter().flat_map(spellings) {
        for (name, form) in FORMS {
            let text = form.replace("{key}", &spelling).replace("{secret}", SECRET);
            // Each form is also put inside others: a JSON string, a script of a VM, and base64.
            let script = vm(&quote(&spelling), &format!("custom_data = base64encode({})", quote(&text)));
            let logged = format!("{{\"message\":{}}}", quote(&text));
            let nested = [(*name, keys::base64(&text)), ("a.json", logged), ("a.tf", script), (*name, text)];
            failures.extend(nested.into_iter().filter(|(name, text)| leaks(name, text)).map(|(_, text)| text));
        }
    }
    assert_none(failures);
}

#[test]
fn a_value_that_is_no_key_is_never_shown() {
    let key = keys::ed25519(&mut Rng::with_seed(2)).line();
    let values = [SECRET.into(), format!("ssh-rsa {SECRET}"), format!("{SECRET} {key}"), format!("{key}\n{SECRET}")];
    let texts = values.into_iter().flat_map(|value| [vm(&quote(&value), ""), value]);
    assert_none(texts.filter(|text| leaks("a.tf", text)));
}

#[test]
fn a_clean_line_has_no_control_character() {
    let key = keys::ed25519(&mut Rng::with_seed(3));
    for control in ('\0'..' ').chain('\x7f'..'\u{a0}').chain(['\u{2028}', '\u{202e}', '\u{2066}']) {
        let comment = format!("a{control}b");
        let block = super::writers::rfc4716_with(&format!("Comment: {comment}\n"), &key);
        for text in
            [format!("{} {comment}", key.bare()), vm(&super::quote(&format!("{} {comment}", key.bare())), ""), block]
        {
            assert_eq!(inspect(&text).keys[0].openssh, format!("{} a", key.bare()), "{text:?}");
        }
    }
}
