"""`knight-path export`: the search as a picture."""

from pathlib import Path

from game.board import BoardError
from game.cli.arguments import board_parser, read_named_board, tell


def run(words: list[str]) -> None:
    parser = board_parser("knight-path export", "Draw the answer as a PNG, or the search as a GIF.")
    parser.add_argument("file", metavar="FILE", help="a board, or - for standard input")
    parser.add_argument("out", metavar="OUT", type=Path, help="a name that ends in .png or .gif")
    parser.add_argument("--layer", type=int, metavar="N", help="stop at this layer")
    args = parser.parse_args(words)
    if args.out.suffix.lower() not in (".png", ".gif"):
        raise BoardError(f"The picture's name must end in .png or .gif, not {args.out.name!r}.")
    board = read_named_board(args).document.board
    from game.ui.export import export_board

    for note in export_board(board, args.out, args.layer):
        tell(f"note: {note}")
