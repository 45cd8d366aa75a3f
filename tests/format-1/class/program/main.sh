#!/bin/sh
echo no answer
