"""Downloads a SmolLM model from Hugging Face, and writes it as a GGUF file for llama.cpp.

    python to-gguf.py HuggingFaceTB/SmolLM2-135M-Instruct model.gguf

llama.cpp's own converter is not in its conda-forge package, and needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (gives NumPy the bfloat16 type of the weights)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open

# llama.cpp's names for each architecture and for the way its tokenizer splits words.
FAMILIES = {"llama": (gguf.MODEL_ARCH.LLAMA, "smollm"), "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "llama-bpe")}

# SmolLM3's template offers tools, but writes neither a call nor the tags of a result. llama.cpp learns from the template
# how to read a call, and the model takes a bare result for a new question.
TEMPLATE_REPAIRS = {
    r"""{{- content.lstrip("\n") + "<|im_end|>\n" -}}""": r"""{{- content.lstrip("\n") -}}
        {%- for call in message.tool_calls or [] -%}
        {{- '<tool_call>{"name": "' + call.function.name + '", "arguments": ' + call.function.arguments | tojson -}}
        {{- '}</tool_call>' -}}
        {%- endfor -%}
        {{- "<|im_end|>\n" -}}""",
    r'''"user\n"  + content + "''': r'''"user\n<tool_response>\n" + content + "\n</tool_response>''',
}


def add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, splitter: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    tokens = {id: (text, gguf.TokenType.NORMAL) for text, id in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    texts, kinds = zip(*(tokens[id] for id in range(len(tokens))))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    vocab = gguf.SpecialVocab(folder, load_merges=True)
    vocab.add_special_token["bos"] = False
    for before, after in TEMPLATE_REPAIRS.items():
        vocab.chat_template = vocab.chat_template.replace(before, after)
    vocab.add_to_gguf(writer, quiet=True)


def interleave(weights: np.ndarray, heads: int) -> np.ndarray:
    """Hugging Face rotates the two halves of a head against each other, and llama.cpp neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict, names: gguf.TensorNameMap) -> None:
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for path in sorted(folder.glob("model*.safetensors")):
        with safe_open(path, "numpy") as file:
            for name in file.keys():
                weights = file.get_tensor(name)
                layer = name.split(".")[-2]
                if layer in heads:
                    weights = interleave(weights, heads[layer])
                gguf_name = names.get_name(name, try_suffixes=[".weight"])
                if weights.ndim == 1:
                    writer.add_tensor(gguf_name, weights.astype(np.float32))
                else:
                    writer.add_tensor(gguf_name, weights.view(np.uint16), raw_dtype=gguf.GGMLQuantizationType.BF16)


def convert(repository: str, target: str) -> None:
    folder = Path(snapshot_download(repository, allow_patterns=["config.json", "tokenizer*", "*.jinja", "model*"]))
    config = json.loads((folder / "config.json").read_bytes())
    architecture, splitter = FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    add_shape(writer, config)
    add_tokenizer(writer, folder, splitter)
    add_weights(writer, folder, config, gguf.get_tensor_name_map(architecture, config["num_hidden_layers"]))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
