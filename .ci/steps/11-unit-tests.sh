npx vitest run --project unit
