MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    /* The program stops short of SAVES in src/main.rs. */
    FLASH : ORIGIN = 0x10000100, LENGTH = 0x1C0000 - 0x100
    /* The stack lies below the statics, so an overflow faults instead of corrupting them. */
    STACK : ORIGIN = 0x20000000, LENGTH = 30K
    RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 264K - LENGTH(STACK)
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
