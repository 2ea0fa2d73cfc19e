"""Checking request bodies against Discord's OpenAPI description, where a copy is at hand."""

import functools
import json
import re
from pathlib import Path

DESCRIPTION = Path(__file__).resolve().parents[4] / "shared" / "data" / "discord-openapi.json"


def violations_in(request):
    if request.body is None or not DESCRIPTION.exists():
        return []
    where = f"{request.method} {request.path}"
    for route, validator in _validators():
        if route.fullmatch(where):
            errors = map(_most_specific, validator.iter_errors(request.body))
            return [f"{where}: {error.json_path}: {error.message[:300]}" for error in errors]
    return [f"{where}: the description has no such request body"]


def _most_specific(error):
    """Within a union, the branch that got deepest is most likely the intended one."""
    return max(map(_most_specific, error.context), key=lambda inner: len(inner.absolute_path), default=error)


@functools.cache
def _validators():
    # Imported late because every launched bot imports this package.
    from jsonschema import Draft202012Validator

    description = json.loads(DESCRIPTION.read_text(encoding="utf-8"))
    components = description["components"]
    # Discord also accepts ids as numbers, which is how discord.py sends some.
    components["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    validators = []
    # Literal segments such as @original take precedence over parameters.
    for path in sorted(description["paths"], key=lambda path: path.count("{")):
        for method in ("post", "put", "patch"):
            content = description["paths"][path].get(method, {}).get("requestBody", {}).get("content", {})
            if "application/json" in content:
                route = re.compile(f"{method.upper()} {re.sub(r'{[^}]+}', '[^/]+', path)}")
                schema = {**content["application/json"]["schema"], "components": components}
                validators.append((route, Draft202012Validator(schema)))
    return validators
