"""A form as a list of large buttons, each with its value and a sentence about it."""

from functools import partial
from typing import Any

from cli.app.form import Form
from cli.app.rows import Row
from cli.app.waiting import Waiting
from cli.page.blocks import paragraphs
from cli.page.snapshot import Button, Emphasis, FormRow, Panel, Paragraph, Screen
from cli.page.stage import Stage


def draw_form(stage: Stage, form: Form[Any]) -> Screen:
    """What it is for stays at the foot, and a remark at the head, however far it is scrolled."""

    def button(number: int, row: Row) -> Button:
        style: Emphasis = "primary" if row.is_leading else ""
        run, subject = partial(form.open, row), (row.label, row.value)
        return stage.controls.button(
            f"row {number}", row.label, run, subject, style=style, may_be_a_name=True
        )

    def extras(number: int, row: Row) -> list[Button]:
        subject = row.label, row.value, row.about
        return [
            stage.controls.button(
                f"{e.id} {number}", e.label, partial(e.take, ""), subject, icon=e.id
            )
            for e in row.offers
        ]

    rows, remark = list(enumerate(form.rows())), paragraphs([form.remark])
    listed = [
        FormRow(button(number, row), row.value, row.about, extras(number, row))
        for number, row in rows
        if not row.is_leading
    ]
    return Screen(
        banner=Paragraph(form.heading),
        tools=[stage.back(form.finish)],
        question=Panel("", remark) if remark else None,
        blocks=[*paragraphs(form.text()), *listed, *paragraphs([form.footnote()])],
        buttons=[button(number, row) for number, row in rows if row.is_leading],
    )


def draw_waiting(stage: Stage, waiting: Waiting[Any]) -> Screen:
    blocks = paragraphs([waiting.progress], "dim")
    return Screen(banner=Paragraph(waiting.text), tools=[stage.back(waiting.finish)], blocks=blocks)
