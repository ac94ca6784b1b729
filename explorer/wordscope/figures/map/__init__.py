"""The map as a picture: a frozen scene, and the one routine that paints it for the screen and for export."""
