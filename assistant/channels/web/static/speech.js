// The browser's own speech, where it has any.
const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
const USUAL_LOCALES = { en: "en-US", zh: "zh-CN" };

export const canListen = Boolean(Recognition);
export const canSpeak = "speechSynthesis" in window;

let recognition;

function locale(language) {
  return navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? USUAL_LOCALES[language];
}

// Resolves to one utterance, or to "" after silence.
export function listen(language) {
  hush();
  return new Promise((resolve, reject) => {
    recognition = Object.assign(new Recognition(), {
      lang: locale(language),
      onresult: (event) => resolve(event.results[0][0].transcript),
      onerror: (event) => (["no-speech", "aborted"].includes(event.error) ? resolve("") : reject(event)),
      onend: () => resolve(""),
    });
    recognition.start();
  });
}

// Resolves to whether it was read to its end.
export function speak(text, language) {
  hush();
  return new Promise((resolve) => {
    const handlers = { onend: () => resolve(true), onerror: () => resolve(false) };
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: locale(language), ...handlers }));
  });
}

export function hush() {
  recognition?.abort();
  window.speechSynthesis?.cancel();
}
