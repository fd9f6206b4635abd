"""Usage: check_definitions.py AGONES. Checks the manifests and the stand-in against a checkout."""

import json
import sys
from pathlib import Path
from typing import Any

import jsonschema
import yaml
from sidecar import STATES, Json, Sidecar

AGONES = Path(sys.argv[1])
MANIFESTS = Path(__file__).parents[2] / "docker" / "agones"


def closed(schema: Any) -> Any:
    """Kubernetes drops a field that it does not know, so a misspelt one has to fail here."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(value) for key, value in schema.items()}
    if "properties" in schema and schema.get("type") == "object":
        schema.setdefault("additionalProperties", False)
    return schema


def check(value: Json, schema: Json) -> None:
    validator = jsonschema.Draft4Validator(closed(schema))
    validator.validate(value)
    assert not validator.is_valid({**value, "misspelt": 1})


def swagger(path: str) -> Json:
    document: Json = json.loads((AGONES / path).read_text(encoding="utf-8"))
    return document


def definition(document: Json, name: str) -> Json:
    return {"$ref": f"#/definitions/{name}", "definitions": document["definitions"]}


def manifest(name: str) -> Json:
    document: Json = yaml.safe_load((MANIFESTS / name).read_text(encoding="utf-8"))
    return document


def check_resources() -> None:
    with (AGONES / "install/yaml/install.yaml").open(encoding="utf-8") as install:
        schemas = {
            (f"{resource['spec']['group']}/{version['name']}", resource["spec"]["names"]["kind"]):
            version["schema"]["openAPIV3Schema"]["properties"]["spec"]
            for resource in yaml.load_all(install, yaml.CSafeLoader)
            if resource and resource["kind"] == "CustomResourceDefinition"
            for version in resource["spec"]["versions"]
        }
    for resource in map(manifest, ("fleet.yaml", "autoscaler.yaml")):
        check(resource["spec"], schemas[resource["apiVersion"], resource["kind"]])


def as_protobuf_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_protobuf_json(item) for key, item in value.items()}
    return str(value) if isinstance(value, int) else value


def check_allocation() -> None:
    """An allocation has no CRD. The allocator's API has the same fields, spelt as protobuf does."""
    request = as_protobuf_json(manifest("allocation.yaml")["spec"])
    request["gameServerSelectors"] = [
        as_protobuf_json({**selector, "gameServerState": selector["gameServerState"].upper()})
        for selector in request.pop("selectors")
    ]
    allocator = swagger("pkg/allocation/go/allocation.swagger.json")
    check(request, definition(allocator, "allocationAllocationRequest"))


def check_stand_in() -> None:
    sdk = swagger("sdks/swagger/sdk.swagger.json")
    beta = swagger("sdks/swagger/beta.swagger.json")
    with Sidecar("203.0.113.7", 7654) as sidecar:
        assert "get" in sdk["paths"]["/gameserver"]
        check(sidecar.game_server(), definition(sdk, "sdkGameServer"))
        for path in STATES:
            body = sdk["paths"][path]["post"]["parameters"][0]
            assert body["schema"]["$ref"].endswith("/sdkEmpty")
        patch = beta["paths"]["/v1beta1/counters/{counterUpdateRequest.name}"]["patch"]
        update = {"count": "1", "capacity": "3", "countDiff": "1"}
        fields = patch["parameters"][1]["schema"]["properties"]
        check(update, {"type": "object", "properties": fields})
        answer = sidecar.answer("PATCH", "/v1beta1/counters/players", update)
        check(json.loads(answer), definition(beta, "betaCounter"))


check_resources()
check_allocation()
check_stand_in()
print("the manifests and the stand-in agree with Agones's definitions")
