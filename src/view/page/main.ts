import './style.css';
import { App } from './app.ts';
import { IS_SERVED } from './resources.ts';

const app = new App();
const started = app.start();

if (IS_SERVED) {
  const events = new EventSource('events');
  // Saves may have been missed before the connection opened.
  for (const type of ['open', 'message']) {
    events.addEventListener(type, async () => {
      app.connection.textContent = '';
      await started;
      app.refresh();
    });
  }
  events.addEventListener('error', () => {
    app.connection.textContent = 'pulsar graph has stopped';
  });
}
