/* Runs an Uno's firmware in simavr, and copies its serial output to ours.
 * Usage: bench FIRMWARE.elf STEP...   where a step is MICROSECONDS:(break|clear|ask|end). */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

static void sent(struct avr_irq_t *irq, uint32_t byte, void *out) { fputc(byte, out); }

int main(int argc, char **argv) {
  elf_firmware_t firmware = {0};
  FILE *out = stderr; /* simavr prints its own notes on standard output. */
  if (elf_read_firmware(argv[1], &firmware)) return 1;
  avr_t *avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = 16000000;
  avr_load_firmware(avr, &firmware);

  uint32_t flags = 0; /* No echo of lines, and no sleeping while the firmware polls. */
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  avr_irq_t *uart = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), 0);
  avr_irq_register_notify(uart + UART_IRQ_OUTPUT, sent, out);
  avr_irq_t *beam = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), 2);

  for (int i = 2; i < argc; i++) {
    char *what;
    avr_cycle_count_t due = strtoull(argv[i], &what, 10) * 16;
    while (avr->cycle < due)
      if (avr_run(avr) >= cpu_Done) return 2;
    if (!strcmp(what, ":ask")) {
      avr_raise_irq(uart + UART_IRQ_INPUT, '?');
    } else if (strcmp(what, ":end")) {
      int clear = !strcmp(what, ":clear");
      /* Drive the pin from outside, or the pull-up would win. */
      avr_ioport_external_t level = {.name = 'D', .mask = 1 << 2, .value = clear << 2};
      avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &level);
      avr_raise_irq(beam, clear);
    }
  }
  return 0;
}
