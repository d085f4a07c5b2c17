//! What only ARM's JSON has: expressions in strings, `copy`, `reference` and links.

use serde_json::{Value, json};

use super::{DEPLOYMENTS, STORED_KEY, arm, arm_stored, sound_values};

fn values_of(sections: Value) -> Vec<String> {
    sound_values(&[("main.json", &arm(sections).to_string())])
}

/// A nested deployment that gives its parameter back.
fn echo(name: &str, value: &str) -> Value {
    let template = json!({
        "parameters": { "given": { "type": "string" } },
        "outputs": { "key": { "value": "[parameters('given')]" } },
    });
    let options = json!({ "scope": "inner" });
    let properties = json!({ "expressionEvaluationOptions": options, "parameters": { "given": { "value": value } }, "template": template });
    json!({ "type": DEPLOYMENTS, "name": name, "properties": properties })
}

#[test]
fn strings_are_expressions_only_in_brackets() {
    let variables = json!({ "a": { "['b']": "K", "it's": "K" }, "aKey": "K", "copy": [{ "name": "all", "count": 2, "input": "[copyIndex('all', 5)]" }] });
    let function = json!({ "parameters": [{ "name": "aKey" }], "output": { "value": "[parameters('AKEY')]" } });
    let functions = json!([{ "namespace": "my", "members": { "same": function } }]);
    for (written, expected) in [
        ("[[K]", "[K]"),
        ("[[parameters('later')]", "Computed"),
        ("[K] me", "[K] me"),
        ("[ Variables( 'A' ).B ]", "K"),
        ("[variables('a')['it''s']]", "K"),
        ("[variables(concat('a', 'Key'))]", "K"),
        ("[concat(\n'K',\n-1)]", "K-1"),
        ("[my.same('K')]", "K"),
        ("[variables('all')[1]]", "6"),
        ("[first(map(createArray('K'), lambda('x', lambdaVariables('X'))))]", "K"),
        ("[coalesce(tryGet(variables('a'), 'c', 'd'), tryIndexFromEnd(createArray('K'), 1))]", "K"),
    ] {
        let sections = json!({ "variables": variables, "functions": functions, "resources": [arm_stored(written)] });
        assert_eq!(values_of(sections), [expected], "{written}");
    }
}

#[test]
fn a_child_does_not_share_its_parents_condition() {
    let user = json!({ "type": "localUsers", "properties": { "sshAuthorizedKeys": [{ "key": "K" }] } });
    let account = json!({ "type": "Microsoft.Storage/storageAccounts", "condition": false, "resources": [user] });
    assert_eq!(values_of(json!({ "resources": [account] })), ["K"]);
}

#[test]
fn a_reference_finds_a_stored_key() {
    let id = format!("resourceId('{STORED_KEY}', 'first')");
    for (reference, expected) in [
        ("reference('first').publicKey".to_owned(), "K"),
        (format!("reference({id}, '2024-03-01').publicKey"), "K"),
        (format!("reference({id}, '2024-03-01', 'Full').properties.publicKey"), "K"),
        ("reference(variables('id')).publicKey".to_owned(), "K"),
        (format!("reference(resourceId('other-group', '{STORED_KEY}', 'first')).publicKey"), "Computed"),
        ("reference('second').publicKey".to_owned(), "Computed"),
    ] {
        let first = json!({ "type": STORED_KEY, "name": "first", "properties": { "publicKey": "K" } });
        let sections = json!({ "variables": { "id": format!("[{id}]") }, "resources": [first, arm_stored(&format!("[{reference}]"))] });
        assert_eq!(values_of(sections), ["K", expected], "{reference}");
    }
}

#[test]
fn a_reference_finds_the_outputs_of_a_deployment() {
    let unseen = "format('{0}-a', deployment().name)";
    let mut looped = echo("[concat('turn', copyIndex())]", "[concat('K', copyIndex())]");
    looped["copy"] = json!({ "name": "turns", "count": 2 });
    for (target, expected) in [
        ("'plain'".to_owned(), "K"),
        ("'second'".to_owned(), "L"),
        ("'turn1'".to_owned(), "K1"),
        ("format('third[{0}]', 0)".to_owned(), "K0"),
        (format!("resourceId('{DEPLOYMENTS}', {unseen})"), "L"),
        (format!("extensionResourceId(resourceGroup().id, '{DEPLOYMENTS}', 'plain')"), "K"),
    ] {
        let reader = arm_stored(&format!("[reference({target}).outputs.key.value]"));
        let resources = json!({ "first": echo("plain", "K"), "second": echo(&format!("[{unseen}]"), "L"), "third": looped, "reader": reader });
        assert_eq!(values_of(json!({ "languageVersion": "2.0", "resources": resources })), [expected], "{target}");
    }
}

#[test]
fn two_deployments_of_one_name_leave_a_reference_unknown() {
    let resources = json!([echo("same", "K"), echo("same", "L"), arm_stored("[reference('same').outputs.key.value]")]);
    assert_eq!(values_of(json!({ "resources": resources })), ["Computed"]);
}

#[test]
fn a_link_is_followed_by_its_known_end() {
    let linked = arm(
        json!({ "parameters": { "key": { "type": "string" } }, "resources": [arm_stored("[concat('linked ', parameters('key'))]")] }),
    );
    let parameters = json!({ "base": { "type": "string" }, "site": { "type": "string", "defaultValue": "https://example.org/repo/main/" } });
    let variables = json!({ "links": { "vm": "[concat(parameters('base'), '/nested/vm.json')]" } });
    for uri in [
        "[uri(parameters('base'), concat('nested/vm.json', parameters('base')))]",
        "[uri(deployment().properties.templateLink.uri, 'nested/vm.json')]",
        "[format('{0}nested/{1}.json?{0}', parameters('base'), 'vm')]",
        "[concat(parameters('site'), 'nested/vm.json')]",
        "[variables('links').vm]",
    ] {
        let link = json!({ "type": DEPLOYMENTS, "properties": { "templateLink": { "uri": uri }, "parameters": { "key": { "value": "K" } } } });
        let main = arm(json!({ "parameters": parameters, "variables": variables, "resources": [link] }));
        let files =
            [("app/main.json", &*main.to_string()), ("app/nested/vm.json", &linked.to_string()), ("vm.json", "{}")];
        assert_eq!(sound_values(&files), ["linked K"], "{uri}");
    }
}

#[test]
fn a_linked_parameter_file_belongs_to_its_link() {
    let template = |rest: Value| {
        arm(json!({ "parameters": { "key": { "defaultValue": "L" } }, "resources": [arm_stored("[parameters('key')]"), rest] })).to_string()
    };
    let links = json!({ "templateLink": { "relativePath": "inner.json" }, "parametersLink": { "uri": "https://example.org/values.json" } });
    let main = template(json!({ "type": DEPLOYMENTS, "properties": links }));
    let given = r#"{ "parameters": { "key": { "value": "K" } } }"#;
    assert_eq!(
        sound_values(&[("main.json", &main), ("inner.json", &template(json!({}))), ("values.json", given)]),
        ["L", "K"]
    );
    assert_eq!(sound_values(&[("main.json", &main), ("inner.json", &template(json!({})))]), ["L", "Computed"]);
}

#[test]
fn a_template_spec_shows_what_it_is_given() {
    let properties = json!({ "templateLink": { "id": "/subscriptions/a/templateSpecs/vm" }, "parameters": { "login": { "value": "K" } } });
    assert_eq!(values_of(json!({ "resources": [{ "type": DEPLOYMENTS, "properties": properties }] })), ["K"]);
}
