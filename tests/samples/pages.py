"""For each page of the manual, the files that its `console` blocks name.

A maker is given `serve(name, folder)`, through which a set's download comes from that folder.
"""

import shutil
from pathlib import Path

from PIL import Image

from benchmarks.clips import tune
from tests.samples import (
    active,
    aesthetics,
    labels,
    mlr,
    music,
    networks,
    objects,
    slices,
    vsvr,
    weak,
)


def _active(_):
    active.write_table()
    active.write_photos(active.IDS)
    Path("done.csv").write_text("file,label\na0.png,red\na1.png,green\n")
    Path("more.txt").write_text("b12\nc24\n")


def _aesthetics(_):
    aesthetics.rated_photos()
    aesthetics.eva_archive("eva-dataset-master.zip")


def _data(serve):
    serve("oasis", aesthetics.oasis_files(Path("site")))
    aesthetics.aadb_archive("datasetImages_warp256.zip")


def _music(serve):
    music.deam_site()
    music.emotify_site()
    serve("deam", Path("site"))
    serve("emotify", Path("site"))
    music.deam_release()
    for name, folder in [("DEAM_Annotations", "annotations"), ("metadata",) * 2, ("features",) * 2]:
        shutil.make_archive(name, "zip", "DEAM", folder)
    music.amg_release()
    music.amg_songs()
    music.rated_songs()
    for name in ("song.mp3", "album/first.flac", "album/second.ogg"):
        music.save(name, tune(seconds=3))


def _objects(serve):
    objects.voc_archive("VOCtrainval", train=[1, 2], val=[3])
    serve("voc2007", Path("site"))
    shutil.move(objects.voc_archive("VOCtest", test=[4, 5]), ".")
    Path("tags.txt").write_text("000001.jpg person dog\n")
    objects.tagged_photos()


def _patients(_):
    vsvr.patients(60, columns=4)[0].to_csv("patients.csv", index=False)
    new, _ = vsvr.patients(10, seed=1, columns=4)
    new.drop(columns=["biopsy", "grade", "outcome"]).to_csv("new-patients.csv", index=False)


def _labels(serve):
    labels.benchmark_sets(Path("site"))
    for name in [*labels.MULAN, "miml-scene", "miml-reuters", "miml-birds"]:
        serve(name, Path("site"))
    labels.songs_arff()
    Path("songs.csv").write_text(labels.songs())
    Path("regions.csv").write_text(labels.regions())


def _networks(_):
    networks.expression_tables()
    networks.ties()


def _slices(_):
    slices.write_dicom("slice.dcm")
    Image.fromarray(slices.DISC).save("slice.png")


def _labelling(_):
    active.write_photos([f"{number:02}" for number in range(48)])
    for name, numbers in [("labels.csv", range(6)), ("checked.csv", range(6, 12))]:
        rows = "".join(f"{n:02}.png,{['red', 'green', 'blue'][n % 3]}\n" for n in numbers)
        Path(name).write_text(f"id,label\n{rows}")


def _weak(_):
    weak.few_labels()
    weak.udlf_set()
    active.write_photos([f"n{i}" for i in range(len(weak.Y))])


FOLDERS = {
    "README.md": _patients,
    "active.md": _active,
    "aesthetics.md": _aesthetics,
    "compare.md": _patients,
    "data.md": _data,
    "labelling.md": _labelling,
    "mlr.md": lambda _: mlr.ranked_items(),
    "models.md": _patients,
    "music-emotion.md": _music,
    "object-recognition.md": _objects,
    "regularized.md": _labels,
    "regularized-ct.md": _slices,
    "regularized-modules.md": _networks,
    "train.md": _patients,
    "vsvr.md": _patients,
    "weak.md": _weak,
}
