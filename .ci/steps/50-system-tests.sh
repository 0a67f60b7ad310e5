npx vitest run --project system
