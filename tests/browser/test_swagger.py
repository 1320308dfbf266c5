"""Presses Execute in the real Swagger UI, on the POSTs whose paths have a GET too, and on one GET.
Those share their query parameters. Swagger UI takes seconds to open each."""

import json

from selenium.webdriver.support.ui import WebDriverWait

import contract
from service import ROOT

BUNDLE = ROOT / "tests/node_modules/swagger-ui-dist/swagger-ui-bundle.js"


def test_execute_works_as_it_stands(chromium, service, tmp_path):
    options = {
        "url": service.url + "/openapi.yaml",
        "dom_id": "#ui",
        "tryItOutEnabled": True,
        "validatorUrl": None,
    }
    (tmp_path / "ui.html").write_text(
        f'<meta charset="utf-8"><div id="ui"></div><script src="{BUNDLE.as_uri()}"></script>'
        f"<script>SwaggerUIBundle({json.dumps(options)})</script>"
    )
    operations = [
        f"#operations-{item[method]['tags'][0]}-{item[method]['operationId']}"
        for path, item in contract.DOCUMENT["paths"].items()
        for method in ("get", "post")
        if "get" in item and "post" in item and (method == "post" or path == "/v1/ring/solve")
    ]

    def find(selector):
        return WebDriverWait(chromium, 120, 0.2).until(
            lambda page: page.find_element("css selector", selector), selector
        )

    def click(selector):
        chromium.execute_script("arguments[0].click()", find(selector))

    statuses = {}
    for operation in operations:
        chromium.get((tmp_path / "ui.html").as_uri())  # each open operation slows the next
        click(f"{operation} .opblock-summary-control")
        find(f"{operation} .responses-table .response")  # shown once its references are resolved
        click(f"{operation} .execute")
        statuses[operation] = find(
            f"{operation} .live-responses-table tbody .response-col_status"
        ).text
    chromium.get("about:blank")
    chromium.get_log("browser")
    assert len(operations) == 7 and statuses == dict.fromkeys(operations, "200")
