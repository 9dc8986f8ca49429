import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { GraphCanvas, SURFACE_ID } from './canvas/graph-canvas.tsx';
import { Banners } from './panels/banners.tsx';
import { Breadcrumb } from './panels/breadcrumb.tsx';
import { Dock } from './panels/dock.tsx';
import { Inspector } from './panels/inspector.tsx';
import { Notice } from './panels/notice.tsx';
import { ReplayBar } from './panels/replay-bar.tsx';
import { Search } from './panels/search.tsx';
import { Sidebar } from './panels/sidebar.tsx';
import { toggleTheme } from './state/colour-scheme.ts';
import { index } from './state/project.ts';
import { isConnected } from './state/resources.ts';
import { entry } from './state/screen.ts';
import { chosen, update } from './state/state.ts';
import { IconButton } from './widgets/controls.tsx';

export function App(): JSX.Element {
  useEffect(keepFocus, []);
  useSignalEffect(() => {
    if (index.value) document.title = [entry.value?.name, index.value.title].filter(Boolean).join(' · ');
  });
  const isSidebarOpen = chosen('isSidebarOpen');
  return (
    <>
      <header class="top">
        <IconButton
          icon="sidebar"
          label="Show or hide the sidebar"
          onClick={() => update({ isSidebarOpen: !isSidebarOpen })}
        />
        <h1 class="brand">pulsar</h1>
        <Breadcrumb />
        <span class="connection" role="status">
          {!isConnected.value && 'pulsar has stopped'}
        </span>
        <Search />
        <IconButton icon="theme" label="Light or dark" onClick={toggleTheme} />
      </header>
      <div class="workspace">
        {isSidebarOpen && <Sidebar />}
        <div class="centre">
          <main>
            <Banners />
            <GraphCanvas>
              <Notice />
            </GraphCanvas>
            <ReplayBar />
            <Dock />
          </main>
          <Inspector />
        </div>
      </div>
    </>
  );
}

/** An action often removes the very control that started it. The graph then takes the focus, so that the keys go on working from there. */
function keepFocus(): void {
  let hasHadFocus = false;
  addEventListener('focusin', () => {
    hasHadFocus = true;
  });
  const restore = (): void => {
    const isSelecting = getSelection()?.isCollapsed === false;
    if (hasHadFocus && document.hasFocus() && document.activeElement === document.body && !isSelecting) {
      document.getElementById(SURFACE_ID)?.focus();
    }
  };
  // While the focus is on its way from one control to the next, nothing has it either, so the check waits for that.
  new MutationObserver(() => setTimeout(restore)).observe(document.body, { childList: true, subtree: true });
}
