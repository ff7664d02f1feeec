"""`privml music-emotion`."""

import logging
import os
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError, abridge

log = logging.getLogger(__name__)
CHAPTER = "music-emotion"
DIGITS = {"tempo": 1, "mode": 3, "brightness": 3, "loudness": 2, "pitch": 2}

Audio = Annotated[
    list[Path],
    typer.Argument(metavar="AUDIO", exists=True, help="WAV, FLAC, MP3 or OGG files, or folders."),
]


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "table6.5")
    example = f"Example: privml {CHAPTER}"
    group.command(epilog=f"{example} elements song.mp3 album")(elements)
    group.command(epilog=f"{example} train songs ratings.csv -o moods.privml")(train)
    group.command(epilog=f"{example} predict moods.privml album --plot moods.png")(predict)


def elements(audio: Audio, out: options.OutFile = None, as_json: options.Json = False) -> None:
    """Estimate tempo, mode, brightness, loudness and pitch from each file's first 30 s.

    Tempo is in beats a minute. Mode is positive for major, which `tonality` spells out. Brightness
    is the spectrum's share above 1,500 Hz, loudness is in dB below full scale, and pitch is a MIDI
    note.
    """
    from privml_cli.features.audio import find_audio
    from privml_cli.features.elements import ELEMENTS
    from privml_cli.inputs.rated_songs import read_songs

    options.check_out(out, *find_audio(audio))
    songs = read_songs(audio)
    records = []
    for file, row in zip(songs.ids.tolist(), songs.X.tolist(), strict=True):
        values = dict(zip(ELEMENTS, row, strict=False))
        rounded = {name: round(value, DIGITS[name]) for name, value in values.items()}
        tonality = "major" if values["mode"] > 0 else "minor"
        records.append({"file": file, **rounded, "tonality": tonality})
    options.emit_records(records, as_json, out)


def train(
    audio: Annotated[
        Path,
        typer.Argument(metavar="AUDIO", exists=True, file_okay=False, help="The songs' folder."),
    ],
    ratings: Annotated[
        Path,
        options.file_argument(
            "RATINGS",
            "A table with the columns file, valence and arousal; perhaps styles and artist.",
        ),
    ],
    out: options.OutModel = Path("music-emotion.privml"),
    target: Annotated[
        str, typer.Option(metavar="COL,COL", help="The columns of ratings, on any scale.")
    ] = "valence,arousal",
    id_column: options.IdColumn = None,
    seed: options.Seed = 0,
) -> None:
    """Learn emotion from audio, with elements and styles as privileged information."""
    from privml_cli.features.audio import find_audio
    from privml_cli.inputs.rated_songs import read_rated
    from privml_cli.inputs.table import read_table
    from privml_cli.workflows.songs import train_on_songs

    options.refuse_to_overwrite(out, ratings, *find_audio([audio]))
    if not (targets := options.names(target)):
        raise InputError("--target is empty. Name the columns of ratings.")
    data = read_rated(audio, read_table(ratings), targets, id_column)
    model = train_on_songs(data, seed)
    log.info("Privileged information: %s.", abridge(data.priv_names, 12))
    options.save_trained(CHAPTER, model, {}, out)


def predict(
    model: options.ModelFile,
    audio: Audio,
    out: options.OutFile = None,
    plot: Annotated[Path | None, options.picture_option("valence and arousal")] = None,
    as_json: options.Json = False,
) -> None:
    """Predict each song's emotion from its audio alone, on the scale of the training ratings."""
    from privml_cli.features.audio import find_audio
    from privml_cli.inputs.rated_songs import read_songs, unrated
    from privml_cli.storage.models import load_model

    options.check_out(out, model, *find_audio(audio))
    options.check_picture(plot, model)
    stored = load_model(model, CHAPTER)
    regressors = stored.estimator["regressors"]
    axes = _plane_axes(list(regressors)) if plot else []
    songs = unrated(read_songs(audio))
    X = stored.estimator["scaler"].transform(songs.X)
    answers = {name: regressor.predict(X) for name, regressor in regressors.items()}
    records = [
        {"file": file} | {name: float(f"{values[row]:.4g}") for name, values in answers.items()}
        for row, file in enumerate(songs.ids.tolist())
    ]
    options.emit_records(records, as_json, out)
    if plot:
        from privml_cli.report.figures.styles import songs_png

        paths = [Path(file).absolute().with_suffix("") for file in songs.ids]
        common = os.path.commonpath([path.parent for path in paths])
        names = [path.relative_to(common).as_posix() for path in paths]
        centre = [stored.estimator["means"][name] for name in axes]
        options.save(songs_png([answers[name] for name in axes], names, centre), plot)


def _plane_axes(targets: list[str]) -> list[str]:
    """The targets that are valence and arousal, such as `Valence` or `valence_mean`."""
    found = [t for word in ("valence", "arousal") for t in targets if word in t.lower()]
    if len(found) != 2:
        raise InputError(f"--plot needs valence and arousal; the model has {abridge(targets)}.")
    return found
