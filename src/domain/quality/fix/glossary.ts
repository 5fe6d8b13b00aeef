// Puts the telling words of a Spanish, Portuguese, French or German title into English, so that one set of
// cues serves those languages too. The result is only matched, and never shown.

/** By each English verb, the words that may open a title in its place. */
const VERBS: Record<string, string> = {
  add: 'agregar añadir adicionar incluir ajouter',
  commit: 'commitear commitar committer',
  configure: 'configurar configurer',
  create: 'crear criar créer creer construir construire generar gerar générer',
  define: 'definir définir',
  deploy: 'desplegar publicar déployer',
  document: 'documentar documenter',
  fix: 'corregir arreglar corrigir corriger',
  implement: 'implementar desarrollar desenvolver implémenter implementer développer',
  initialize: 'inicializar initialiser',
  install: 'instalar installer',
  integrate: 'integrar conectar intégrer',
  move: 'mover déplacer',
  optimize: 'optimizar otimizar optimiser',
  refactor: 'refactorizar refatorar refactoriser',
  remove: 'eliminar borrar remover excluir supprimer',
  review: 'revisar revisión revisão relire',
  run: 'ejecutar realizar executar rodar exécuter lancer',
  test: 'probar testar tester',
  update: 'actualizar modificar atualizar alterar modifier',
  verify: 'verificar comprobar validar verificación verificação vérifier valider vérification',
  write: 'escribir escrever écrire rédiger',
};

/** By each English verb, the German words that may close a title in its place. */
const CLOSING_VERBS: Record<string, string> = {
  add: 'hinzufügen ergänzen',
  configure: 'konfigurieren einrichten',
  create: 'erstellen anlegen',
  document: 'dokumentieren',
  fix: 'beheben',
  implement: 'implementieren umsetzen',
  install: 'installieren',
  remove: 'entfernen löschen',
  test: 'testen',
  update: 'aktualisieren anpassen erweitern',
  verify: 'prüfen überprüfen verifizieren',
  write: 'schreiben',
};

const NOUNS: Record<string, string> = {
  and: 'y e et und',
  database: 'datenbank',
  dependencies: 'dependencia dependencias dependência dependências dépendance dépendances abhängigkeiten',
  documentation: 'documentación documentação dokumentation',
  for: 'para de del do da pour des du für',
  functions: 'funciones funções fonctions',
  load: 'carga',
  migration: 'migración migraciones migração migrações',
  performance: 'rendimiento desempenho',
  project: 'proyecto projeto projet projekt',
  structure: 'estructura estrutura struktur',
  tests: 'pruebas prueba testes teste',
  types: 'tipos typen',
};

function inverted(table: Record<string, string>): Map<string, string> {
  const pairs = Object.entries(table).flatMap(([english, words]) =>
    words.split(' ').map((word) => [word, english] as const),
  );
  return new Map(pairs);
}

const OPENING = inverted(VERBS);
const CLOSING = inverted(CLOSING_VERBS);
const OTHERS = inverted(NOUNS);

/** Adjectives that follow their noun in these languages, and say nothing of the sort of work. */
const TEST_SORT = /\b(tests) (?:unitari[oa]s|unitári[oa]s|unitaires|e2e)/i;

/** The title with its verb first and in English, if it opens or closes with a known verb. */
export function inEnglish(title: string): string {
  const words = title.split(' ');
  const opening = OPENING.get(words[0]?.toLowerCase() ?? '');
  const closing = CLOSING.get(words.at(-1)?.toLowerCase() ?? '');
  const verb = opening ?? closing;
  if (!verb) return title;
  const rest = opening ? words.slice(1) : words.slice(0, -1);
  const translated = rest.map((word) => OTHERS.get(word.toLowerCase()) ?? word);
  return [verb, ...translated].join(' ').replace(TEST_SORT, '$1');
}

/** True if a line of a description opens with one of these languages' verbs for building something. */
export function opensWithBuildingVerb(line: string): boolean {
  const translated = inEnglish(line);
  return translated !== line && /^(?:add|create|implement|integrate|update) /.test(translated);
}
