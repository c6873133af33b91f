MEMORY {
    /* The program stops a sector short of SAVES in src/main.rs: see uf2/src/main.rs. */
    FLASH : ORIGIN = 0x10000000, LENGTH = 0x1C0000 - 4K
    /* An overflow meets the processor's stack limit: see src/chip/rp2350.rs. */
    STACK : ORIGIN = 0x20000000, LENGTH = 11K + 512
    RAM   : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 520K - LENGTH(STACK)
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

/* The boot ROM runs only a program that describes itself within its first 4K. */
SECTIONS {
    .start_block : ALIGN(4) {
        KEEP(*(.start_block));
    } > FLASH
} INSERT AFTER .vector_table;

_stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 8);
