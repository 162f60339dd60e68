"""Mermaid flowcharts, drawn to SVG when the canvas is built."""
