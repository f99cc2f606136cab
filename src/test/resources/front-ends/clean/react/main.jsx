import React from 'react';
import { createRoot } from 'react-dom/client';
import { Offer, Shop } from './Shop.jsx';
import './style.css';

createRoot(document.querySelector('#root')).render(location.pathname === '/offer' ? <Offer /> : <Shop />);
