node scripts/check-install.mjs
