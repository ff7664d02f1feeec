import shutil
import subprocess
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.clips import tune
from privml_cli.features.audio import RATE, read_audio
from privml_cli.features.elements import Elements
from privml_cli.features.spectrogram import FEATURE_NAMES, Spectrogram, acoustic_features

soundfile = pytest.importorskip("soundfile")
pytest.importorskip("librosa")


def elements(samples):
    return Elements.of(Spectrogram.of(samples.astype(np.float32)))


def sine(hertz, seconds=1.5):
    return np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)


@given(st.floats(60, 155))
def test_tempo(tempo):
    clicks = np.zeros(10 * RATE)
    clicks[np.arange(0.1 * RATE, len(clicks), 60 * RATE / tempo).astype(int)] = 1
    for clip in (clicks, tune(tempo)):
        assert elements(clip).tempo == pytest.approx(tempo, rel=0.01)


@pytest.mark.parametrize("tonic", range(55, 67))
def test_mode_in_every_key(tonic):
    assert elements(tune(tonic=tonic)).mode > 0 > elements(tune(mode="minor", tonic=tonic)).mode
    major, minor = (
        sum(sine(440 * 2 ** ((tonic + step - 69) / 12)) for step in (0, third, 7)) / 3
        for third in (4, 3)
    )
    assert elements(major).mode > 0 > elements(minor).mode


@given(note=st.floats(38, 95), level=st.floats(-60, -4))
def test_pitch_and_loudness(note, level):
    found = elements(2**0.5 * 10 ** (level / 20) * sine(440 * 2 ** ((note - 69) / 12)))
    assert (found.pitch, found.loudness) == pytest.approx((note, level), abs=0.1)


def test_brightness_and_pauses():
    assert elements(sine(440)).brightness < 0.01 < 0.99 < elements(sine(3000)).brightness
    assert elements(np.pad(sine(440), 3 * RATE)).pitch == pytest.approx(69, abs=0.1)


def test_features_match_plain_formulas_on_a_double_precision_spectrum():
    samples = tune(seconds=2) + np.random.default_rng(0).normal(0, 0.01, 2 * RATE)
    frames = np.array([samples[i : i + 2048] for i in range(0, len(samples) - 2047, 512)])
    S, hertz = np.abs(np.fft.rfft(frames * np.hanning(2048))), np.fft.rfftfreq(2048, 1 / RATE)
    centroid = S @ hertz / S.sum(1)
    expected = {
        "centroid": centroid,
        "bandwidth": np.sqrt((S * (hertz - centroid[:, None]) ** 2).sum(1) / S.sum(1)),
        "flatness": np.exp(np.log(S).mean(1)) / S.mean(1),
        "zcr": (frames[:, 1:] * frames[:, :-1] < 0).mean(1),
        "rms": np.sqrt((frames**2).mean(1)),
    }
    values = acoustic_features(Spectrogram.of(samples.astype(np.float32)))
    found = dict(zip(FEATURE_NAMES, values, strict=True))
    for name, track in expected.items():
        ours = found[f"{name}_mean"], found[f"{name}_std"]
        assert ours == pytest.approx((track.mean(), track.std()), rel=1e-3)


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [("a.wav", 8000, 1), ("a.flac", 48_000, 2), ("a.mp3", 44_100, 2), ("a.ogg", 22_050, 1)],
)
def test_every_format_and_rate_gives_the_same_elements(name, rate, channels):
    soundfile.write(name, np.tile(tune(100, "minor", rate=rate)[:, None], channels), rate)
    found, expected = elements(read_audio(Path(name))), elements(tune(100, "minor"))
    assert found.mode < 0 and found.tempo == pytest.approx(100, rel=0.01)
    assert (found.loudness, found.pitch) == pytest.approx(
        (expected.loudness, expected.pitch), abs=0.5
    )


@pytest.mark.parametrize("signs", [(1, -1), (-1, 0.8), (1, 1, -1, -1, 1, -1)])
def test_an_inverted_channel_does_not_cancel_the_others(signs):
    noise = np.random.default_rng(0).normal(0, 0.01, (2 * RATE, len(signs)))
    channels = tune(seconds=2)[:, None] / 2 + noise
    soundfile.write("inverted.wav", channels * signs, RATE, "FLOAT")
    expected = (channels * np.abs(signs)).mean(axis=1)
    assert np.abs(read_audio(Path("inverted.wav"))) == pytest.approx(np.abs(expected), abs=1e-6)


def test_unrelated_and_silent_channels_are_averaged():
    channels = np.random.default_rng(0).normal(0, 0.1, (RATE, 4)) * [1, 1, 1, 0]
    soundfile.write("wide.wav", channels, RATE, "FLOAT")
    assert read_audio(Path("wide.wav")) == pytest.approx(channels.mean(axis=1), abs=1e-6)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs FFmpeg")
@pytest.mark.parametrize("codec", ["aac", "alac"])
def test_m4a_gives_the_elements_of_its_source(codec):
    soundfile.write("a.wav", np.tile(tune(100, "minor", rate=44_100)[:, None], 2), 44_100)
    subprocess.run(["ffmpeg", "-v", "error", "-i", "a.wav", "-c:a", codec, "a.m4a"], check=True)
    found, source = (elements(read_audio(Path(name))) for name in ("a.m4a", "a.wav"))
    assert astuple(found) == pytest.approx(astuple(source), rel=0.01, abs=0.02)
    Path("b.m4a").write_text("not a song")
    with pytest.raises(ValueError, match="damaged"):
        read_audio(Path("b.m4a"))


def test_m4a_without_a_decoder_names_the_remedy(monkeypatch):
    audioread = pytest.importorskip("audioread")
    uncompressed = audioread.available_backends()[:1]
    monkeypatch.setattr(audioread, "available_backends", lambda: uncompressed)
    Path("a.m4a").write_bytes(bytes(100))
    with pytest.raises(ValueError, match="need FFmpeg"):
        read_audio(Path("a.m4a"))
