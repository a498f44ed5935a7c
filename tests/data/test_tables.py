import datetime

import openpyxl
import pytest

from keras_nlu.data import Example, Span, load_dataset
from keras_nlu.errors import NLUError

CSV = 'text,intent\nplay [jazz](genre),Play\n"stop, now; please",Stop\n'
EXAMPLES = [
    Example("play jazz", "Play", (Span("genre", 5, 9),)),
    Example("stop, now; please", "Stop"),
]


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "  \n\n,\n").replace(" ", "  "),
        CSV.replace("text,intent", " Utterances , INTENT "),
        'Examples\n"Spring, 2030\n\n' + CSV,
        CSV + "text,intent\n",
        CSV.replace("now; ", "now;\n"),
        'sep=;\nIntent;Text\nPlay;play [jazz](genre)\nStop;"stop, now; please"\n',
        "label\tsentence\t\nPlay\tplay [jazz](genre)\t\nStop\tstop, now; please\t\n",
        ',text,intent\n0,play [jazz](genre),Play\n1,"stop, now; please",Stop\n',
    ],
)
@pytest.mark.parametrize("name", ["nlu.csv", "nlu.tsv", "nlu.txt"])
def test_ordinary_variants_give_the_same_data(write, read, name, text):
    assert list(read(write(name, text))[0]) == EXAMPLES


def test_titles_and_other_columns_are_reported_once(write, read):
    path = write("a.csv", 'My data\ntext,intent,who\n"hi\nall",Greet,Ann\nbye,Leave,Bo\n')
    dataset, warned = read(path)
    assert dataset[1].origin == f"{path}:5"
    assert warned == [
        f'{path}:2: these columns are not used: "who".',
        f"{path}:1: rows above the header are not used.",
    ]


def test_a_text_column_alone_gives_slots_only(write):
    [example] = load_dataset(write("a.csv", "text\nwell, play [jazz](genre)\n"))
    assert example == Example("well, play jazz", None, (Span("genre", 11, 15),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hi,Greet\n", "a.csv: no header names a text column"),
        ("text,Absicht\nhi,Greet\n", 'a.csv:1: no column holds the intents.*"Absicht"'),
        ("query,phrase,intent\na,b,C\n", 'a.csv:1: each of "query", "phrase"'),
        (CSV + "well, stop,Stop\n", "a.csv:4: .*double quotes"),
        (CSV + '"stop,Stop\nhi,Greet\n', "a.csv:4: this row can't be split"),
        (CSV + "halt,\n", 'a.csv:4: "halt" has no intent'),
        (CSV + ",Stop\n", "a.csv:4: the text is empty"),
    ],
)
def test_an_ambiguous_table_names_its_line_and_the_fix(write, text, message):
    with pytest.raises(NLUError, match=message):
        load_dataset(write("a.csv", text))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_its_first_table_or_the_one_asked_for(tmp_path, read):
    rows = [["Title"], [], [None, "Text", "Intent"], [None, "play  [jazz](genre)", "Play "]]
    path = workbook(
        tmp_path / "a.xlsx", Notes=[["Read me"]], Train=rows, Test=[["text", "intent"], [42, 7]]
    )
    dataset, warned = read(path)
    assert list(dataset) == EXAMPLES[:1]
    assert dataset[0].origin == f"{path}#Train:4"
    assert 'the sheet "Train" is read, and not "Notes", "Test"' in warned[0]
    assert list(load_dataset(f"{path}#Test")) == [Example("42", "7")]


@pytest.mark.parametrize("cell", [datetime.time(7, 30), "#NAME?"])
def test_a_cell_that_the_spreadsheet_converted_is_refused(tmp_path, cell):
    with pytest.raises(NLUError, match=r"#A:2: .*Format the column as Text"):
        load_dataset(workbook(tmp_path / "a.xlsx", A=[["text", "intent"], [cell, "Wake"]]))


def test_a_renamed_file_is_no_workbook(write):
    with pytest.raises(NLUError, match="not of the kind that its name says"):
        load_dataset(write("a.xlsx", CSV))
