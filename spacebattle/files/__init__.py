"""The files that people bring: designs, battles and the community builder's ships."""
