"""Musical elements and acoustic features through separate, default librosa calls."""

from pathlib import Path

import librosa
import numpy as np

#: Krumhansl and Kessler's key profiles.
MAJOR = (6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88)
MINOR = (6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17)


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


def elements(folder):
    for path in sorted(Path(folder).iterdir()):
        print(path, analyse(path)["tempo"])


def features(paths):
    return np.array([np.hstack([*analyse(path).values()]) for path in paths])


def train(folder, ratings):
    """An SVR for each rating, over as many settings and folds as privml tries."""
    import joblib
    import pandas as pd
    from sklearn.model_selection import GridSearchCV
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVR

    table, scaler = pd.read_csv(ratings, index_col="file"), StandardScaler()
    X, models = scaler.fit_transform(features(Path(folder, name) for name in table.index)), {}
    for name, y in table.items():
        grid = {"C": y.std() * np.r_[0.2, 0.7, 2.5], "gamma": np.r_[0.25, 1] / X.shape[1]}
        search = GridSearchCV(SVR(), grid, scoring="neg_mean_squared_error", cv=4)
        models[name] = search.fit(X, y).best_estimator_
    joblib.dump((scaler, models), "peer.joblib")


def predict(folder):
    import joblib

    (scaler, models), paths = joblib.load("peer.joblib"), sorted(Path(folder).iterdir())
    X = scaler.transform(features(paths))
    print("file", *models, sep=",")
    for row in zip(paths, *(model.predict(X) for model in models.values()), strict=True):
        print(*row, sep=",")
