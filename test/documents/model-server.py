"""Serves /v1/embeddings and /v1/rerank from small models on Hugging Face, on one thread, for measure.ts.

    pip install torch transformers
    python test/documents/model-server.py PORT CACHE_FILE

A request names its model in full, such as sentence-transformers/all-MiniLM-L6-v2. Results are kept in the cache file.
"""

import functools
import json
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

torch.set_num_threads(1)
torch.set_grad_enabled(False)
# The lengths that the models' cards give.
TOKENS = {"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 128, "sentence-transformers/all-MiniLM-L6-v2": 256}
cache = sqlite3.connect(sys.argv[2], isolation_level=None)
cache.executescript("pragma synchronous = off; create table if not exists results (request text primary key, result text)")


@functools.cache
def load(kind, name):
    return AutoTokenizer.from_pretrained(name), kind.from_pretrained(name, dtype=torch.bfloat16).eval()


def run(kind, name, *texts):
    tokenizer, model = load(kind, name)
    return model(**tokenizer(*texts, truncation=True, max_length=TOKENS.get(name, 512), return_tensors="pt"))


def cached(compute):
    def lookup(*request):
        key = json.dumps(request)
        for (result,) in cache.execute("select result from results where request = ?", (key,)):
            return json.loads(result)
        result = compute(*request)
        cache.execute("insert into results values (?, ?)", (key, json.dumps(result)))
        return result

    return lookup


@cached
def embed(name, text):
    return run(AutoModel, name, text).last_hidden_state[0].float().mean(0).tolist()


@cached
def score(name, query, text):
    return run(AutoModelForSequenceClassification, name, query, text).logits.item()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        name = body["model"]
        if self.path.endswith("/rerank"):
            scores = [score(name, body["query"], text) for text in body["documents"]]
            reply = {"results": [{"index": at, "relevance_score": value} for at, value in enumerate(scores)]}
        else:
            reply = {"data": [{"index": at, "embedding": embed(name, text)} for at, text in enumerate(body["input"])]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
