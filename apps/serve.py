"""The app for Panel's own server: `panel serve apps/serve.py --address 127.0.0.1`."""

import wsi_explorer as wsi

wsi.explore(wsi.load(), "orange").servable(title="WSI Explorer")
