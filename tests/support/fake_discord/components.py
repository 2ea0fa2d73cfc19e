"""Finding things in a tree of message or modal components."""

ACTION_ROW, BUTTON, STRING_SELECT, TEXT_INPUT, USER_SELECT = 1, 2, 3, 4, 5
TEXT_DISPLAY, LABEL = 10, 18
SELECTS = (3, 5, 6, 7, 8)


def walk(components):
    for component in components or ():
        yield component
        yield from walk(component.get("components"))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


def of_type(components, *types):
    return [component for component in walk(components) if component["type"] in types]


def option_value(select, wanted):
    for option in select["options"]:
        if wanted in (option["label"], option["value"]):
            return option["value"]
    raise LookupError(f"No option {wanted!r} among {[option['label'] for option in select['options']]}")


def fill_modal(modal, answers):
    """The submitted form, given answers keyed by label or custom id."""
    unused = dict(answers)

    def fill(component, label=None):
        kind = component["type"]
        if kind == ACTION_ROW:
            return {"type": kind, "components": [fill(child) for child in component["components"]]}
        if kind == LABEL:
            return {"type": kind, "component": fill(component["component"], component["label"])}
        if kind == TEXT_DISPLAY:
            return {"type": kind}
        field = {"type": kind, "custom_id": component["custom_id"]}
        answer = unused.pop(label or component.get("label"), unused.pop(component["custom_id"], None))
        if kind == STRING_SELECT:
            chosen = [answer] if isinstance(answer, str) else answer or []
            return {**field, "values": [option_value(component, choice) for choice in chosen]}
        return {**field, "value": (component.get("value") or "") if answer is None else answer}

    form = [fill(component) for component in modal["components"]]
    if unused:
        raise LookupError(f"The modal has no fields {list(unused)}")
    return form
