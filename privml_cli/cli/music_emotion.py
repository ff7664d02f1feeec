"""`privml music-emotion`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.predict import predict
from privml_cli.cli.tables import chapter_app

CHAPTER = "music-emotion"


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "table6.5")
    example = f"Example: privml {CHAPTER}"
    group.command(epilog=f"{example} elements song.mp3 album")(elements)
    group.command(epilog=f"{example} train songs ratings.csv -o moods.privml")(train)
    group.command(epilog=f"{example} predict moods.privml album --plot moods.png")(predict)


def elements(
    audio: Annotated[
        list[Path], typer.Argument(metavar="AUDIO", exists=True, help="Audio files, or folders.")
    ],
    out: options.OutFile = None,
    as_json: options.Json = False,
) -> None:
    """Estimate tempo, mode, brightness, loudness and pitch from each file's first 30 s.

    Tempo is in beats a minute. Mode is positive for major, which `tonality` spells out. Brightness
    is the spectrum's share above 1,500 Hz, loudness is in dB below full scale, and pitch is a MIDI
    note.
    """
    from privml_cli.workflows.elements import song_elements

    options.check_out(out, *audio)
    options.emit_records(list(map(asdict, song_elements(*audio))), as_json, out)


def train(
    audio: Annotated[
        Path,
        typer.Argument(
            metavar="AUDIO", file_okay=False, help="The songs' folder, or a set such as emotify."
        ),
    ],
    ratings: Annotated[
        Path | None,
        options.file_argument(
            "RATINGS",
            "A table with the columns file, valence and arousal; perhaps styles and artist. A song "
            "may have a row for each listener. A set needs none.",
        ),
    ] = None,
    out: options.OutModel = Path("music-emotion.privml"),
    target: Annotated[
        list[str] | None,
        options.columns_option("The ratings, on any scale. Default: valence,arousal."),
    ] = None,
    id_column: options.IdColumn = None,
    seed: options.Seed = 0,
) -> None:
    """Learn emotion from audio, with elements and styles as privileged information."""
    from privml_cli.workflows.train_emotions import train_emotions

    options.refuse_to_overwrite(out, ratings, audio)
    trained = train_emotions(
        audio, ratings, targets=options.names(target), id_column=id_column, seed=seed
    )
    options.save_trained(trained, out)
