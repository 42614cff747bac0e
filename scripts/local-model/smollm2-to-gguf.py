"""Converts a downloaded SmolLM2 model to 8-bit GGUF for llama-server, without PyTorch.

    pip install gguf safetensors ml_dtypes
    python smollm2-to-gguf.py MODEL_FOLDER OUT.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.
import numpy as np
from safetensors import safe_open

folder, out = Path(sys.argv[1]), sys.argv[2]
config = json.loads((folder / "config.json").read_text())
tokenizer = json.loads((folder / "tokenizer.json").read_text())
heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]

writer = gguf.GGUFWriter(out, "llama")
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads)
writer.add_head_count_kv(kv_heads)
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
writer.add_add_bos_token(False)


def interleave(weights: np.ndarray, head_count: int) -> np.ndarray:
    """llama.cpp rotates neighbouring dimensions, where Transformers pairs each head's two halves."""
    return weights.reshape(head_count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
with safe_open(folder / "model.safetensors", "numpy") as model:
    for key in model.keys():
        weights = model.get_tensor(key).astype(np.float32)
        if "q_proj" in key or "k_proj" in key:
            weights = interleave(weights, heads if "q_proj" in key else kv_heads)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(key, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
