import type { Proof } from '../shapes/proof.js';
import { doubt, proofOf } from './remarks.js';

export const manualDoubt = () => doubt('manual', 'This is a manual task, which only a person can vouch for.');

export const manualProof = (): Proof => proofOf([manualDoubt()], []);
