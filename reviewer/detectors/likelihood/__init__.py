"""Weighs what the rules propose: how likely is it that an inspector would act on this finding?"""
