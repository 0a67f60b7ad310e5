"""Finds the tables of each PDF with pdfplumber's default settings, and prints how many there were."""

import sys

import pdfplumber


def count_tables(path: str) -> int:
    count = 0
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            count += len(page.extract_tables())
            page.close()
    return count


print(sum(count_tables(path) for path in sys.argv[1:]))
