from vellum.cli.main import run

run()
