/* Levels as the editor saves them. */

export function object(id: string, more: object = {}, ...components: object[]) {
  return { id, name: id, object_type: 'Empty', component_instances: components, ...more };
}

export const component = (name: string, data: object = {}) => ({ class_name: name, enabled: true, data });

export const instance = (name: string, more: object = {}) =>
  component('ClassInstance', { class: '', class_name: name, ...more });

export function level(objects: object[], settings: object = {}, more: object = {}) {
  return { version: '2.2', objects, world_settings: settings, ...more };
}

export const role = (name: string) => `classes/${name}.class/graph_save.json`;
