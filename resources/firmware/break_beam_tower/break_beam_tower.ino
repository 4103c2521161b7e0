// A dice tower for Moondice: an infrared beam across the chute says that dice went through,
// and the camera reads them once they rest. Parts and wiring are in docs/tower.md.

const uint8_t BEAM_PIN = 2;  // The receiver pulls it low while the beam is broken.
const unsigned long BAUD = 115200;

// A falling die shades the beam for 5 ms or more. Anything under this is electrical noise.
const unsigned long SHORTEST_BREAK_US = 1000;
// A handful of dice breaks the beam many times. It is one throw until the beam stays clear.
const unsigned long CLEAR_BETWEEN_THROWS_MS = 700;

unsigned long seq = 0;
unsigned long lastClearUs = 0;
unsigned long lastBrokenMs = 0;
// A beam that is blocked or out of line at power-on is no throw: it must be seen clear first.
bool armed = false;

void sayHello() {
  Serial.println(F("HELLO moondice 1 Break-beam tower"));
}

void setup() {
  pinMode(BEAM_PIN, INPUT_PULLUP);
  pinMode(LED_BUILTIN, OUTPUT);
  Serial.begin(BAUD);
  sayHello();
}

void loop() {
  if (Serial.read() == '?') {
    sayHello();
  }

  const bool broken = digitalRead(BEAM_PIN) == LOW;
  digitalWrite(LED_BUILTIN, broken);  // Helps to line the beam up.

  // Times are compared by subtraction, which stays right when the clocks wrap round.
  if (!broken) {
    lastClearUs = micros();
    armed = armed || millis() - lastBrokenMs >= CLEAR_BETWEEN_THROWS_MS;
  } else if (micros() - lastClearUs >= SHORTEST_BREAK_US) {
    lastBrokenMs = millis();
    if (armed) {
      armed = false;
      Serial.print(F("TRIG "));
      Serial.println(++seq);
    }
  }
}
