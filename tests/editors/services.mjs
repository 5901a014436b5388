// The language services behind VS Code's YAML and JSON support, with the schemas that the command writes.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import json from 'vscode-json-languageservice';
import {TextDocument} from 'vscode-languageserver-textdocument';
import YAML from 'yaml';
import yaml from 'yaml-language-server';

/** In a test's data, each marks where the cursor is. */
export const VALUE = 'VALUE';
export const KEY = 'KEY';

/** The text of one of the schemas of a project, given as YAML, or of the format alone. */
export function writeSchema(project, name = 'kinecue.schema.json') {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kinecue-editors-'));
  try {
    if (project) fs.writeFileSync(path.join(folder, 'project.yaml'), project);
    execFileSync(process.env.KINECUE, ['schema', ...(project ? ['project.yaml'] : []), '-o', '.'], {cwd: folder});
    return fs.readFileSync(path.join(folder, name), 'utf8');
  } finally {
    fs.rmSync(folder, {recursive: true});
  }
}

const schemas = [{uri: 'file:///schema.json', fileMatch: ['*.yaml', '*.json']}];
let version = 0;

/** yaml-language-server keeps what it has parsed until the version changes. */
const documentOf = (language, text) => TextDocument.create(`file:///data.${language}`, language, ++version, text);

function yamlService(schema) {
  const service = yaml.getLanguageService({
    schemaRequestService: async () => schema,
    workspaceContext: {resolveRelativePath: (relative, base) => new URL(relative, base).href},
  });
  service.configure({validate: true, completion: true, customTags: [], schemas});
  return {
    language: 'yaml',
    complete: (document, position) => service.doComplete(document, position, false),
    validate: (document) => service.doValidation(document, false),
  };
}

function jsonService(schema) {
  const service = json.getLanguageService({schemaRequestService: async () => schema});
  service.configure({validate: true, schemas});
  return {
    language: 'json',
    complete: (document, position) => service.doComplete(document, position, service.parseJSONDocument(document)),
    validate: (document) => service.doValidation(document, service.parseJSONDocument(document)),
  };
}

class Editor {
  #service;
  #write;

  constructor(name, service, write) {
    this.name = name;
    this.#service = service;
    this.#write = write;
  }

  /** The keys or the values, sorted, that are offered at the mark in `data` once `typed` stands there. */
  async offers(data, typed) {
    const text = this.#write(data);
    const mark = /"?KEY"?: ?null|"?VALUE"?/.exec(text);
    const quote = typed && this.#service.language === 'json' ? '"' : '';
    const before = text.slice(0, mark.index) + quote + typed;
    const document = documentOf(this.#service.language, before + quote + text.slice(mark.index + mark[0].length));
    const {items} = await this.#service.complete(document, document.positionAt(before.length));
    const isKey = (item) => item.kind === json.CompletionItemKind.Property;
    // The services also offer `null` and the outlines of maps and lists.
    const isOutline = (item) =>
      item.kind === json.CompletionItemKind.Class || /^(null|\{\}|\[\]|- .*)$/.test(item.label);
    const wanted = items.filter((item) => isKey(item) === mark[0].includes(KEY) && !isOutline(item));
    return [...new Set(wanted.map((item) => item.label.replaceAll('"', '')))].sort();
  }

  async errors(data) {
    const diagnostics = await this.#service.validate(documentOf(this.#service.language, this.#write(data)));
    return diagnostics.map((diagnostic) => diagnostic.message);
  }
}

/** One for each way to write the data. */
export function editorsWith(schema) {
  const forYaml = yamlService(schema);
  const inStyle = (collectionStyle) => (data) =>
    YAML.stringify(data, {collectionStyle, lineWidth: 0, flowCollectionPadding: false, aliasDuplicateObjects: false});
  return [
    new Editor('block YAML', forYaml, inStyle('block')),
    new Editor('flow YAML', forYaml, inStyle('flow')),
    new Editor('JSON', jsonService(schema), (data) => JSON.stringify(data, null, 2)),
  ];
}
