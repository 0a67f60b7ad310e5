npm run test:system
