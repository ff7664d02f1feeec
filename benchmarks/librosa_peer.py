"""The musical elements and acoustic features through separate, default librosa calls."""

import sys

import librosa
import numpy as np

from privml_cli.features.elements import MAJOR, MINOR


def analyse(path) -> dict:
    y, sr = librosa.load(path, duration=30)
    feature, hertz = librosa.feature, librosa.fft_frequencies()
    spectrum, chroma = np.abs(librosa.stft(y)), feature.chroma_stft(y=y, sr=sr).sum(axis=1)
    major, minor = (
        max(np.corrcoef(chroma, np.roll(profile, tonic))[0, 1] for tonic in range(12))
        for profile in (MAJOR, MINOR)
    )
    band = (hertz >= 65) & (hertz <= 2100)
    tracks = {
        "mfcc": feature.mfcc(y=y, sr=sr),
        "centroid": feature.spectral_centroid(y=y, sr=sr),
        "bandwidth": feature.spectral_bandwidth(y=y, sr=sr),
        "rolloff": feature.spectral_rolloff(y=y, sr=sr),
        "flatness": feature.spectral_flatness(y=y),
        "zcr": feature.zero_crossing_rate(y),
        "rms": feature.rms(y=y),
        "onset": librosa.onset.onset_strength(y=y, sr=sr),
    }
    return {
        "tempo": feature.tempo(onset_envelope=tracks["onset"], sr=sr)[0],
        "mode": major - minor,
        "brightness": spectrum[hertz > 1500].sum() / spectrum.sum(),
        "loudness": 20 * np.log10(tracks["rms"].mean()),
        "pitch": np.median(librosa.hz_to_midi(hertz[band][spectrum[band].argmax(axis=0)])),
        "mfcc_delta_std": np.diff(tracks["mfcc"]).std(axis=-1),
        **{f"{name}_mean": track.mean(axis=-1) for name, track in tracks.items()},
        **{f"{name}_std": track.std(axis=-1) for name, track in tracks.items()},
    }


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, analyse(name)["tempo"])
