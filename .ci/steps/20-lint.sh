npm run lint
# Vite strips types without checking them. This also holds the workbench's calls to the server's schemas.
npx tsc -p web
