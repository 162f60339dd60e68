"""Marks up a Word document in LibreOffice itself. Run by a Python that has `uno`.

Usage: in_libreoffice.py SOFFICE SOURCE TARGET, with the steps as JSON on standard input. Each step
is an action, the words to find, and what to type.
"""

import json
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def connect(pipe, office):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while office.poll() is None:
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("LibreOffice did not start.")


def take(document, action, words, typed):
    search = document.createSearchDescriptor()
    search.SearchString, search.SearchCaseSensitive = words, True
    found = document.findFirst(search)
    document.RecordChanges = action in ("track", "answer")
    if action == "comment":
        comment = document.createInstance("com.sun.star.text.textfield.Annotation")
        comment.Author, comment.Content = "Sam", typed
        found.Text.insertTextContent(found, comment, True)
    elif action == "answer":
        cursor = found.Text.createTextCursorByRange(found)
        cursor.gotoEndOfParagraph(False)
        found.Text.insertString(cursor, typed, False)
    else:
        found.String = typed


def main(soffice, source, target):
    pipe = f"vellum{uuid.uuid4().hex}"
    with tempfile.TemporaryDirectory() as profile:
        options = (f"-env:UserInstallation={Path(profile).as_uri()}", "--headless", "--norestore")
        office = subprocess.Popen([soffice, *options, f"--accept=pipe,name={pipe};urp;"])
        desktop = connect(pipe, office)
        try:
            hidden = PropertyValue(Name="Hidden", Value=True)
            document = desktop.loadComponentFromURL(Path(source).as_uri(), "_blank", 0, (hidden,))
            for step in json.load(sys.stdin):
                take(document, *step)
            as_word = PropertyValue(Name="FilterName", Value="MS Word 2007 XML")
            document.storeToURL(Path(target).as_uri(), (as_word,))
            document.close(True)
        finally:
            desktop.terminate()
            office.wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
