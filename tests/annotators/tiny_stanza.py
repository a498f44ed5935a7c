"""Trains a tiny NER model with the real Stanza, and prints what our annotator makes of it.

python -m tests.annotators.tiny_stanza STANZAS_FOLDER SCRATCH_FOLDER
"""

import json
import sys
from pathlib import Path

from keras_nlu.annotators import StanzaAnnotator

LINES = [
    "Fly/O to/O New/B-GPE York/E-GPE on/O Monday/S-DATE",
    "Speak/O French/S-LANGUAGE in/O Paris/S-GPE",
]


def train(folder):
    from stanza.models import ner_tagger

    rows = [[pair.split("/") for pair in line.split()] for line in LINES]
    data = folder / "data.json"
    data.write_text(json.dumps([[{"text": w, "ner": tag} for w, tag in row] for row in rows] * 4))
    settings = f"""--train_file {data} --eval_file {data} --shorthand en_tiny --no_pretrain --cpu
        --save_dir {folder} --save_name ner.pt --hidden_dim 16 --word_emb_dim 8 --char_emb_dim 8
        --char_hidden_dim 8 --max_steps 60 --eval_interval 30 --optim adam --lr 0.03 --dropout 0
        --word_dropout 0"""
    ner_tagger.main(settings.split())
    (folder / "resources.json").write_text(json.dumps({"en": {"lang_name": "English"}}))


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    train(folder := Path(sys.argv[2]))
    options = {
        "dir": str(folder),
        "ner_model_path": str(folder / "ner.pt"),
        "download_method": None,
    }
    texts = ["fly to new york on monday", "", "speak french in paris"]
    found = StanzaAnnotator(options, cache=folder)([text.split() for text in texts])
    print(json.dumps([[entity for _, entity in row] for row in found]))
