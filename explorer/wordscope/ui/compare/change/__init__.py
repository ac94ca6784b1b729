"""Words whose use changed."""
