import csv
import io

from qwars_widgets.formats.csv_writing import csv_text


def test_no_cell_of_a_spreadsheet_begins_a_formula_whatever_the_separator():
    names = ["=1+1", "+1", "-X", "@A1", " =1", "\t=1", "\r=1", "a;=1", 'a;"=1', "a\n=1", "\udc80"]
    text = csv_text([names, ["Zoë O'Neil-Li", "<b>", 'a,"b"', -1.5]]).encode().decode("utf-8-sig")
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert len(cells) > 2
        assert all(c == "-1.5" or not c.strip().startswith(tuple("=+-@")) for c in cells)
    first, second = csv.reader(io.StringIO(text))
    assert (first[0], second) == ("'=1+1", ["Zoë O'Neil-Li", "<b>", 'a,"b"', "-1.5"])
