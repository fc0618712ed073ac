from tracker.cli.demo.bots import Style, play_hand

__all__ = ["Style", "play_hand"]
