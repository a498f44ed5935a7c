"""Results and reports as text for a terminal."""

from keras_nlu import Report, Result


def describe_result(result: Result) -> str:
    if result.confidence == 0:
        verdict = f"no intent (in scope {result.in_scope:.2f})"
    else:
        verdict = f"{result.intent or 'slots only'} ({result.confidence:.2f})"
    lines = [result.text, f"  {verdict}{'; the end was not read' if result.truncated else ''}"]
    for slot in result.slots:
        name = ".".join(part for part in (slot.name, slot.role, slot.group) if part)
        value = "" if slot.value == slot.text else f" -> {slot.value}"
        lines.append(f"  {name}: {slot.text}{value}")
    return "\n".join(map(harmless, lines))


def describe_report(report: Report) -> str:
    return (
        f"examples           {report.examples}\n"
        f"intent accuracy    {report.intent_accuracy:.2%}\n"
        f"slot F1            {report.slot_f1:.2%}\n"
        f"sentence accuracy  {report.sentence_accuracy:.2%}"
    )


def harmless(line: str) -> str:
    """Spells out control characters, which would otherwise drive the terminal."""
    return "".join(
        ascii(character)[1:-1] if character < " " or "\x7f" <= character <= "\x9f" else character
        for character in line
    )
