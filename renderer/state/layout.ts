import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type ToolOrder = 'listed' | 'declared' | 'delivered';

/** How the user has arranged the window. It is the same for every server, and outlasts the app. */
interface Layout {
  sidebarFolded: boolean;
  toolsFolded: boolean;
  toolOrder: ToolOrder;
}

export const useLayout = create<Layout>()(
  persist((): Layout => ({ sidebarFolded: false, toolsFolded: false, toolOrder: 'listed' }), {
    name: 'layout',
  }),
);

export function toggleSidebar(): void {
  useLayout.setState(({ sidebarFolded }) => ({ sidebarFolded: !sidebarFolded }));
}

export function foldTools(toolsFolded: boolean): void {
  useLayout.setState({ toolsFolded });
}

/** Choosing the present order again goes back to the server's own. */
export function toggleToolOrder(order: ToolOrder): void {
  useLayout.setState(({ toolOrder }) => ({ toolOrder: toolOrder === order ? 'listed' : order }));
}
