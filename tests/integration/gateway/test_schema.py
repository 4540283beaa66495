"""Schemathesis holds the API to its own document."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from limits import parse

from smartcrowd.store.members import issue_link
from smartcrowd_services.gateway import rates
from tests.integration.gateway.cast import API, HOST_TOKEN

pytestmark = pytest.mark.full


@pytest.fixture
def schema(app, monkeypatch):
    import schemathesis

    for limit in rates.LIMITS:
        monkeypatch.setitem(rates.LIMITS, limit, parse("100000/minute"))
    return schemathesis.openapi.from_wsgi(f"{API}/openapi.json", app)


def check(case, token):
    from schemathesis.checks import not_a_server_error
    from schemathesis.specs.openapi import checks

    response = case.call(headers={"Authorization": f"Bearer {token}"})
    conformance = [
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    case.validate_response(response, checks=[not_a_server_error, *conformance])
    return response


def test_the_document_is_valid_and_lists_every_route(app, schema):
    schema.validate()
    routed = {rule.endpoint for rule in app.url_map.iter_rules() if rule.rule.startswith(API)}
    listed = {
        f"api.{one.ok().definition.raw['operationId']}" for one in schema.get_all_operations()
    }
    assert listed == routed - {"api.openapi"}


def test_every_read_succeeds_and_matches_the_document(schema, season, host):
    member = issue_link(season.store, "voter")[1]
    body = {"player": host.get(f"{API}/advice").json["captain"]}
    assert check(schema[f"{API}/ballots"]["POST"].Case(body=body), member).status_code == 201
    run = host.post(f"{API}/runs", json={"goals": ["study"]}).json["id"]
    season.work_off()
    for operation in (one.ok() for one in schema.include(method="GET").get_all_operations()):
        case = operation.Case(path_parameters={"id": run})
        assert check(case, HOST_TOKEN).status_code == 200, operation.label


def test_no_request_gets_a_server_error_or_an_undocumented_answer(schema, season, subtests):
    from schemathesis import GenerationMode

    member = issue_link(season.store, "voter")[1]
    for operation in (one.ok() for one in schema.get_all_operations()):
        token = member if operation.label == f"POST {API}/ballots" else HOST_TOKEN
        cases = operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE)

        @settings(max_examples=25, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(cases)
        def holds(token, case):
            check(case, token)

        with subtests.test(operation.label):
            holds(token)
