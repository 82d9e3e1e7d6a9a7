"""HConvoNet: does this customer mean to buy insurance?"""
