"""The INCOSE rules that no other rule covers. Most are noisy, so only the INCOSE profile switches them on."""
