"""Pictures of the board's screen, and a window that shows them at the game's own pace."""

import os

import numpy as np
from numpy.typing import NDArray

from . import _native

ZOOM = 6
DARK_AND_LIT = np.array([[8, 12, 20], [215, 240, 255]], np.uint8)


def as_rgb(screen: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Enlarge and colour a screen of zeros and ones."""
    rgb: NDArray[np.uint8] = DARK_AND_LIT[screen].repeat(ZOOM, axis=1).repeat(ZOOM, axis=0)
    return rgb


class Window:
    """Once a person has closed it, it shows nothing more and takes no more time."""

    def __init__(self) -> None:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pygame

        self.pygame = pygame
        self.clock = pygame.time.Clock()
        self.is_open = True

    def show(self, screen: NDArray[np.uint8]) -> None:
        """Show one frame of the game, when it is due."""
        if not self.is_open:
            return
        pygame = self.pygame
        picture = pygame.surfarray.make_surface(as_rgb(screen).swapaxes(0, 1))
        surface = pygame.display.get_surface()
        if surface is None:
            pygame.display.init()
            pygame.display.set_caption("Fledgling")
            surface = pygame.display.set_mode(picture.get_size())
        surface.blit(picture, (0, 0))
        self.clock.tick(_native.FRAME_RATE)
        pygame.display.flip()
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self.close()

    def close(self) -> None:
        """Close the window."""
        self.is_open = False
        self.pygame.display.quit()
