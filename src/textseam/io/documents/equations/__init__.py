"""Equations to LaTeX: from Word's OMML and from MathML."""
